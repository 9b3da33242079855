// Traits of pairs, of two lists, and of whole rows.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "gen/infer/trait_list.h"
#include "gen/random/rng.h"

namespace gauntlet::gen::infer {
namespace {

using enum Trait::Promised;

constexpr std::size_t kMostTags = 4;

bool follow_one_another(const Pairs& ranges, bool apart) {
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto [start, end] = ranges[i];
    if (start > end || (i > 0 && start < ranges[i - 1].second)) return false;
    if (apart && i > 0 && start == ranges[i - 1].second) return false;
  }
  return true;
}

std::set<Line> rows_in(const Case& seen, std::size_t step) {
  return {seen[step].begin(), seen[step].end()};
}

// Of a query, after its kind.
Line arguments_of(const Line& line) { return {line.begin() + 1, line.end()}; }
// It often names what the query is about.
Line first_argument_of(const Line& line) { return line.size() > 1 ? Line{line[1]} : Line{}; }

// Queries of one kind take away what those of another have added.
void add_undoing(TraitList& list, std::size_t step, const std::string& adds,
                 const std::string& takes) {
  const auto add = [&](const std::string& claim, auto key_of, auto amount_of) {
    return list.consider(
        kSometimes, fmt::format(fmt::runtime(claim), takes, adds), [=](const Case& seen) {
          std::map<Line, Int> stock;
          return std::ranges::all_of(seen[step], [&](const Line& line) {
            if (line[0] == adds) stock[key_of(line)] += amount_of(line);
            return line[0] != takes || (stock[key_of(line)] -= amount_of(line)) >= 0;
          });
        });
  };
  const auto alike = [](const Line&) { return Line{}; };
  const auto one = [](const Line&) { return 1; };
  const auto last = [](const Line& line) { return integer_of(line.back()).value_or(1); };
  if (add("each \"{}\" undoes an earlier \"{}\" of the same values", arguments_of, one)) return;
  if (add("each \"{}\" undoes an earlier \"{}\" of the same first value", first_argument_of, one))
    return;
  add("\"{}\" never comes more often than \"{}\" has", alike, one);
  add("\"{}\" never takes more than \"{}\" has added", alike, last);
}

// Queries of one kind close a place to those of another, as a cut does.
void add_using_up(TraitList& list, std::size_t step, const std::string& closes,
                  const std::string& asks) {
  list.consider(kSometimes,
                fmt::format("no \"{}\" has the values of an earlier \"{}\"", asks, closes),
                [=](const Case& seen) {
                  std::set<Line> closed;
                  return std::ranges::none_of(seen[step], [&](const Line& line) {
                    if (line[0] == closes) closed.insert(arguments_of(line));
                    return line[0] == asks && closed.contains(arguments_of(line));
                  });
                });
}

void add_query_traits(TraitList& list, std::size_t step) {
  const std::vector<Row> rows = rows_of(list.layout, step);
  const auto kinds = rows_by_first_token(rows);
  if (kinds.size() < 2 || kinds.size() > kMostTags || 2 * kinds.size() > rows.size()) return;
  const auto is_tag = [](const auto& kind) {
    const std::int64_t number = integer_of(kind.first).value_or(0);
    return number >= 0 && number <= std::int64_t{kMostTags};
  };
  if (!std::ranges::all_of(kinds, is_tag)) return;
  // A sample's last query asks for something, and an input without any has nothing to show.
  const std::string asks = rows.back().line->front();
  if (list.layout.steps[step].form == Step::Form::kTyped) {
    list.consider(kOften, fmt::format("there is a \"{}\"", asks), [=](const Case& seen) {
      return std::ranges::any_of(seen[step], [&](const Line& line) { return line[0] == asks; });
    });
  }
  for (const auto& [own_tag, alike] : kinds) {
    const std::string& tag = own_tag;
    const auto add_once = [&](const std::string& what, auto key_of) {
      list.consider(kSometimes, fmt::format("no \"{}\" comes twice with the same {}", tag, what),
                    [=](const Case& seen) {
                      std::set<Line> earlier;
                      return std::ranges::all_of(seen[step], [&](const Line& line) {
                        return line[0] != tag || earlier.insert(key_of(line)).second;
                      });
                    });
    };
    if (alike.front().line->size() > 1) add_once("values", arguments_of);
    if (alike.front().line->size() > 2) add_once("first value", first_argument_of);
    for (const auto& other : kinds) {
      if (other.first == tag) continue;
      add_undoing(list, step, tag, other.first);
      const std::size_t width = alike.front().line->size();
      if (width > 1 && width == other.second.front().line->size())
        add_using_up(list, step, tag, other.first);
    }
  }
}

// A start or a goal is no wall. It follows the sides of the board, or has a line of its own.
void add_free_cells(TraitList& list, const Place& left, const Place& right) {
  for (std::size_t i = 3; i < list.headers.size(); ++i) {
    const Header& row = list.headers[i - 1];
    const Header& column = list.headers[i];
    const auto [step, position] = column.variable;
    if (position % 2 == 0 || row.variable != Variable{step, position - 1}) continue;
    list.consider(
        kOften, fmt::format("{}, {} is never {}, {}", left.name, right.name, row.name, column.name),
        [=](const Case& seen) {
          const std::pair start{stated_in(seen, row), stated_in(seen, column)};
          return std::ranges::count(pairs_in(seen, left, right), start) == 0;
        });
  }
}

}  // namespace

void add_pair_traits(TraitList& list, const Place& left, const Place& right) {
  const auto add = [&](Trait::Promised promised, const std::string& claim, auto test) {
    return list.consider(promised, fmt::format(fmt::runtime(claim), left.name, right.name),
                         [=](const Case& seen) { return test(pairs_in(seen, left, right)); });
  };
  for (const Header& header : list.headers) {
    if (header.variable.step >= left.step || left.in_block) continue;
    const auto fits = [=](const Case& seen, int halves) {
      return std::ranges::all_of(pairs_in(seen, left, right), [&](auto pair) {
        return 2 * (Int{pair.first} + pair.second) <= halves * Int{stated_in(seen, header)};
      });
    };
    if (std::ranges::all_of(list.layout.cases, [&](const Case& seen) { return fits(seen, 1); }))
      continue;
    list.consider(kSometimes, fmt::format("{} + {} <= {}", left.name, right.name, header.name),
                  [=](const Case& seen) { return fits(seen, 2); });
  }
  if (left.position == 0) add_free_cells(list, left, right);
  const auto has_two = [&](const Case& seen) { return pairs_in(seen, left, right).size() > 1; };
  if (std::ranges::none_of(list.layout.cases, has_two)) return;

  if (!left.in_block) {
    add(kSeldom, "{1} divides {0}", [](const Pairs& pairs) {
      return std::ranges::all_of(
          pairs, [](auto pair) { return pair.second > 0 && pair.first % pair.second == 0; });
    });
  }
  for (const int odd : {0, 1}) {
    add(kSeldom, odd == 0 ? "{} + {} is even" : "{} + {} is odd", [=](const Pairs& pairs) {
      return std::ranges::all_of(
          pairs, [=](auto pair) { return ((pair.first ^ pair.second) & 1) == odd; });
    });
  }
  for (const bool apart : {false, true}) {
    add(kSometimes,
        apart ? "the ranges from {} to {} do not touch" : "the ranges from {} to {} do not overlap",
        [=](Pairs ranges) {
          std::ranges::sort(ranges);
          return follow_one_another(ranges, apart);
        });
  }
  const bool are_ends = left.in_block && right.position == 1;
  if (left.in_block && !are_ends) return;
  if (add(kSometimes, "no value stands twice among {} and {}", [](const Pairs& pairs) {
        Values values;
        for (const auto& [first, second] : pairs) {
          values.push_back(first);
          values.push_back(second);
        }
        return all_differ(values);
      })) {
    return;
  }
  if (left.position > 0 && left.width == 1) {
    add(kSometimes, "the pairs {}, {} are distinct", all_differ<Pairs::value_type>);
  }
  if (left.position > 0) return;
  if (add(kSometimes, "the pairs from {} to {} form no cycle", has_no_cycle) || are_ends) return;
  add(kSometimes, "no pair {}, {} is another's reverse", [](const Pairs& pairs) {
    const std::set known(pairs.begin(), pairs.end());
    return std::ranges::none_of(pairs, [&](auto pair) {
      return pair.first != pair.second && known.contains({pair.second, pair.first});
    });
  });
}

void add_list_traits(TraitList& list, const Place& earlier, const Place& later) {
  const auto add = [&](Trait::Promised promised, const std::string& claim, auto test) {
    return list.consider(
        promised, fmt::format(fmt::runtime(claim), later.name, earlier.name),
        [=](const Case& seen) { return test(values_in(seen, later), values_in(seen, earlier)); });
  };
  const Step& first = list.layout.steps[earlier.step];
  const Step& second = list.layout.steps[later.step];
  if (first.rows && second.rows && earlier.position == 0 && later.position == 0 &&
      first.scalars == 2 && second.scalars == 2) {
    // As with the cells that hold one thing, and those that hold another.
    list.consider(kOften, fmt::format("no row of {} is also one of {}", later.name, earlier.name),
                  [=](const Case& seen) {
                    const std::set<Line> known = rows_in(seen, earlier.step);
                    return std::ranges::none_of(
                        seen[later.step], [&](const Line& row) { return known.contains(row); });
                  });
  }
  if (earlier.width == 1 ? first.scalars > 1 : first.rows.has_value()) return;
  const auto sorted = [](Values values) {
    std::ranges::sort(values);
    return values;
  };
  if (add(kSometimes, "{} is {} in another order",
          [=](const Values& b, const Values& a) { return sorted(b) == sorted(a); })) {
    return;
  }
  for (const bool among : {true, false}) {
    add(kSeldom, among ? "each {} is one of {}" : "no {} is one of {}",
        [=](const Values& b, const Values& a) {
          const std::set known(a.begin(), a.end());
          return std::ranges::all_of(b, [&](auto value) { return known.contains(value) == among; });
        });
  }
  if (later.width == 1) return;
  const auto add_beside = [&](const std::string& sign, auto test) {
    return add(kSometimes, "{}[i] " + sign + " {}[i]",
               [=](const Values& b, const Values& a) { return std::ranges::equal(b, a, test); });
  };
  add_beside(">=", std::greater_equal());
  add_beside("<=", std::less_equal());
  add_beside("!=", std::not_equal_to());
}

void add_row_traits(TraitList& list, std::size_t step, const std::string& name) {
  const Step& form = list.layout.steps[step];
  const auto has_two = [&](const Case& seen) { return seen[step].size() > 1; };
  if (form.form == Step::Form::kFree || std::ranges::none_of(list.layout.cases, has_two)) return;
  if (form.form == Step::Form::kTyped || (form.form == Step::Form::kFixed && form.scalars > 1)) {
    add_query_traits(list, step);
  }
  if (form.form != Step::Form::kFixed || form.scalars > 2) {
    list.consider(kSometimes, fmt::format("the rows of {} differ", name), [=](const Case& seen) {
      return rows_in(seen, step).size() == seen[step].size();
    });
  }
  // Two points on a row are the ends of something.
  if (form.form != Step::Form::kFixed || form.scalars < 4) return;
  list.consider(
      kOften, fmt::format("the two points on a row of {} differ", name), [=](const Case& seen) {
        return std::ranges::none_of(
            seen[step], [](const Line& line) { return line[0] == line[2] && line[1] == line[3]; });
      });
}

}  // namespace gauntlet::gen::infer
