#include "gen/infer/traits.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "gen/infer/column.h"
#include "gen/random/rng.h"

namespace gauntlet::gen::infer {
namespace {

constexpr std::size_t kMostPlaces = 12;
constexpr std::size_t kMostSymbols = 5;
constexpr std::ptrdiff_t kCountedSymbols = 2;
constexpr std::size_t kFewestToTell = 4;  // values

Column column_in(const Case& seen, const Place& place) {
  std::vector<Row> rows;
  for (const Line& line : seen[place.step]) rows.push_back({&line, &seen});
  return place.to_end ? Column::from(rows, place.position) : Column::at(rows, place.position);
}

std::vector<std::int64_t> values_in(const Case& seen, const Place& place) {
  return column_in(seen, place).integers();
}

Int sum_in(const Case& seen, const Place& place) {
  const std::vector<std::int64_t> values = values_in(seen, place);
  return std::accumulate(values.begin(), values.end(), Int{0});
}

std::set<char> symbols_of(const Column& column) {
  std::set<char> symbols;
  for (const Column::Cell& cell : column.cells)
    symbols.insert(cell.token->begin(), cell.token->end());
  return symbols;
}

std::ptrdiff_t count_in(const Case& seen, const Place& place, char symbol) {
  std::ptrdiff_t count = 0;
  for (const Column::Cell& cell : column_in(seen, place).cells) {
    count += std::ranges::count(*cell.token, symbol);
  }
  return count;
}

// Each value beside the number of its row, or of its place in a lone array, counted from 0.
template <typename Test>
bool all_with_index(const Case& seen, const Place& place, bool repeated, Test holds) {
  std::int64_t index = 0;
  for (const Line& line : seen[place.step]) {
    for (std::size_t i = place.position; i < (place.to_end ? line.size() : place.position + 1);
         ++i) {
      if (!holds(integer_of(line[i]).value_or(0), index)) return false;
      if (!repeated) ++index;
    }
    if (repeated) ++index;
  }
  return true;
}

std::set<Line> heads_in(const Case& seen, std::size_t step, std::size_t width) {
  std::set<Line> heads;
  for (const Line& line : seen[step]) {
    Line head;
    head.assign(line.begin(), line.begin() + static_cast<std::ptrdiff_t>(width));
    heads.insert(std::move(head));
  }
  return heads;
}

class TraitFinder {
 public:
  TraitFinder(const Layout& layout, const std::vector<Header>& headers)
      : layout_(layout), headers_(headers) {}

  void add_for(const Place& place) {
    const std::vector<Row> rows = rows_of(layout_, place.step);
    const Column all =
        place.to_end ? Column::from(rows, place.position) : Column::at(rows, place.position);
    const std::vector<std::int64_t> values = all.integers();
    if (values.empty()) return add_for_text(place, all);
    if (!place.to_end && !layout_.steps[place.step].rows) return;
    const std::int64_t least = std::ranges::min(values);
    if (least == 0) {
      consider(place, fmt::format("{} is not all 0", place.name), [=](const Case& seen) {
        const std::vector<std::int64_t> own = values_in(seen, place);
        return own.empty() || std::ranges::count(own, 0) < std::ssize(own);
      });
    }
    if (least < 0) return;
    for (const Header& header : headers_) {
      if (header.variable.step <= place.step) add_for_header(place, header, least == 0 ? 0 : 1);
    }
    if (values.size() >= kFewestToTell) add_for_indices(place, least == 0 ? 0 : 1);
  }

  void add_for_pair(const Place& left, const Place& right) {
    const auto rises = [=](const Case& seen, bool apart) {
      const std::vector<std::int64_t> starts = values_in(seen, left);
      const std::vector<std::int64_t> ends = values_in(seen, right);
      if (starts.size() != seen[left.step].size() || ends.size() != starts.size()) return false;
      for (std::size_t i = 0; i < starts.size(); ++i) {
        if (starts[i] > ends[i] || (i > 0 && starts[i] < ends[i - 1])) return false;
        if (apart && i > 0 && starts[i] == ends[i - 1]) return false;
      }
      return true;
    };
    const auto has_two = [&](const Case& seen) { return seen[left.step].size() > 1; };
    if (std::ranges::none_of(layout_.cases, has_two)) return;
    const std::string ranges = fmt::format("the ranges from {} to {}", left.name, right.name);
    consider(left, ranges + " follow one another",
             [=](const Case& seen) { return rises(seen, false); });
    consider(left, ranges + " do not touch", [=](const Case& seen) { return rises(seen, true); });
    consider(left, fmt::format("no pair {}, {} is another's reverse", left.name, right.name),
             [=](const Case& seen) {
               const std::set<Line> pairs = heads_in(seen, left.step, 2);
               return std::ranges::none_of(pairs, [&](Line pair) {
                 std::swap(pair[0], pair[1]);
                 return pair[0] != pair[1] && pairs.contains(pair);
               });
             });
  }

  // As with the cells that hold one thing, and those that hold another.
  void add_for_lists(const Place& first, const Place& second) {
    const std::size_t width = layout_.steps[first.step].scalars;
    consider(second, fmt::format("no row of {} is also one of {}", second.name, first.name),
             [=](const Case& seen) {
               const std::set<Line> earlier = heads_in(seen, first.step, width);
               return std::ranges::none_of(heads_in(seen, second.step, width),
                                           [&](const Line& row) { return earlier.contains(row); });
             });
  }

  std::vector<Trait> take() { return std::move(traits_); }

 private:
  bool consider(const Place& place, std::string claim, std::function<bool(const Case&)> holds) {
    if (!std::ranges::all_of(layout_.cases, holds)) return false;
    traits_.push_back({std::move(claim), place.name, std::move(holds)});
    return true;
  }

  void add_for_text(const Place& place, const Column& all) {
    const std::set<char> symbols = symbols_of(all);
    for (const Header& header : headers_) {
      const auto are_stated = [=](const Case& seen) {
        return std::ssize(symbols_of(column_in(seen, place))) == value_in(seen, header.variable);
      };
      consider(place, fmt::format("{} has just {} different characters", place.name, header.name),
               are_stated);
    }
    if (layout_.steps[place.step].rows && symbols.size() <= kMostSymbols)
      add_for_corners(place, all);
    if (symbols.size() < 2 || symbols.size() > kMostSymbols) return;
    for (const char symbol : symbols) {
      for (std::ptrdiff_t least = kCountedSymbols; least > 0; --least) {
        const auto has_enough = [=](const Case& seen) {
          return count_in(seen, place, symbol) >= least;
        };
        if (consider(place, fmt::format("{} has at least {} of \"{}\"", place.name, least, symbol),
                     has_enough))
          break;
      }
    }
  }

  // A walk from one corner of a grid to the other needs both to be free.
  void add_for_corners(const Place& place, const Column& all) {
    if (all.cells.empty()) return;
    const char free = all.cells.front().token->front();
    if (free != '.' && free != '0' && free != '1') return;
    consider(place, fmt::format("{} starts and ends with \"{}\"", place.name, free),
             [=](const Case& seen) {
               const Column rows = column_in(seen, place);
               return rows.cells.empty() || (rows.cells.front().token->starts_with(free) &&
                                             rows.cells.back().token->ends_with(free));
             });
  }

  void add_for_header(const Place& place, const Header& header, int first) {
    const Variable variable = header.variable;
    const auto stated = [=](const Case& seen) { return value_in(seen, variable).value_or(0); };
    consider(place, fmt::format("{} holds each of {} different values", place.name, header.name),
             [=](const Case& seen) {
               const std::vector<std::int64_t> values = values_in(seen, place);
               const std::set<std::int64_t> different(values.begin(), values.end());
               return std::ssize(different) == stated(seen) &&
                      (different.empty() || *different.rbegin() == stated(seen) - 1 + first);
             });
    const auto is_total = [=](const Case& seen) { return sum_in(seen, place) == stated(seen); };
    if (consider(place, fmt::format("sum({}) == {}", place.name, header.name), is_total)) return;
    const auto is_near = [&](const Case& seen) { return 2 * sum_in(seen, place) >= stated(seen); };
    if (std::ranges::none_of(layout_.cases, is_near)) return;
    consider(place, fmt::format("sum({}) <= {}", place.name, header.name),
             [=](const Case& seen) { return sum_in(seen, place) <= stated(seen); });
  }

  // For values that point at other rows or elements.
  void add_for_indices(const Place& place, int first) {
    const bool repeated = layout_.steps[place.step].rows.has_value();
    const auto points_within = [&](const Case& seen) {
      const std::vector<std::int64_t> values = values_in(seen, place);
      const std::int64_t count = repeated ? std::ssize(seen[place.step]) : std::ssize(values);
      return values.empty() || std::ranges::max(values) <= count;
    };
    if (!std::ranges::all_of(layout_.cases, points_within)) return;
    const auto add = [&](const std::string& claim, auto test) {
      return consider(place, fmt::format(fmt::runtime(claim), place.name), [=](const Case& seen) {
        return all_with_index(seen, place, repeated, test);
      });
    };
    add("{} never exceeds its own position",
        [](std::int64_t value, std::int64_t index) { return value <= index + 1; });
    add("{} never equals its own position",
        [=](std::int64_t value, std::int64_t index) { return value != index + first; });
  }

  const Layout& layout_;
  const std::vector<Header>& headers_;
  std::vector<Trait> traits_;
};

}  // namespace

std::vector<Trait> find_traits(const Layout& layout, const std::vector<Place>& places,
                               const std::vector<Header>& headers) {
  TraitFinder finder(layout, headers);
  const auto is_list = [&](const Place& place) {
    const Step& step = layout.steps[place.step];
    return step.rows && step.form == Step::Form::kFixed && place.position == 0;
  };
  for (std::size_t i = 0; i < std::min(places.size(), kMostPlaces); ++i) {
    const Place& place = places[i];
    finder.add_for(place);
    if (!is_list(place)) continue;
    const std::size_t width = layout.steps[place.step].scalars;
    if (width < 2 || i + 1 == places.size() || places[i + 1].step != place.step) continue;
    finder.add_for_pair(place, places[i + 1]);
    for (std::size_t j = 0; j < i; ++j) {
      if (is_list(places[j]) && width == 2 && layout.steps[places[j].step].scalars == width) {
        finder.add_for_lists(places[j], place);
      }
    }
  }
  return finder.take();
}

}  // namespace gauntlet::gen::infer
