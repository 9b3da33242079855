// Traits of strings, grids and sentences.

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/expression/interval.h"
#include "gen/infer/trait_list.h"
#include "gen/infer/values.h"

namespace gauntlet::gen::infer {
namespace {

using enum Trait::Promised;

constexpr std::size_t kMostSymbols = 8;
constexpr std::size_t kMostSymbolsToCompare = 4;
constexpr std::size_t kLongestCode = 5;  // characters
constexpr std::string_view kBrackets = "()[]{}<>";
// Of months, hours, days, and minutes or seconds.
constexpr std::array<std::int64_t, 5> kCalendarEnds{12, 23, 28, 31, 59};

std::string text_in(const Case& seen, const Place& place) {
  std::string text;
  for (const Column::Cell& cell : column_in(seen, place).cells) text += *cell.token;
  return text;
}

std::size_t count_symbols(const std::string& text) {
  return std::set(text.begin(), text.end()).size();
}

bool is_balanced(const std::string& token) {
  std::string awaited;
  for (const char c : token) {
    const std::size_t at = kBrackets.find(c);
    if (at == std::string_view::npos) continue;
    if (at % 2 == 0) {
      awaited += kBrackets[at + 1];
    } else if (awaited.ends_with(c)) {
      awaited.pop_back();
    } else {
      return false;
    }
  }
  return awaited.empty();
}

// The runs of digits in a date or a time; -1 for one that is too long.
Values numbers_in(std::string token) {
  std::ranges::replace_if(token, std::not_fn(is_digit), ' ');
  Values numbers;
  for (const std::string& run : split_words(token)) {
    numbers.push_back(run.size() <= 2 ? std::stoi(run) : -1);
  }
  return numbers;
}

class TextTraits {
 public:
  TextTraits(TraitList& list, const Place& place)
      : list_(list), place_(place), all_(list.column_of(place)) {
    for (const Column::Cell& cell : all_.cells)
      symbols_.insert(cell.token->begin(), cell.token->end());
  }

  void add_all() {
    for (const Header& header : list_.headers) {
      list_.consider(
          kSometimes, fmt::format("{} has just {} different characters", place_.name, header.name),
          [=, place = place_](const Case& seen) {
            return std::cmp_equal(count_symbols(text_in(seen, place)), stated_in(seen, header));
          });
    }
    add_shapes();
    if (!list_.is_list(place_)) add_summed_length();
    if (place_.in_block) add_square_traits(list_, place_);
    if (symbols_.size() > kMostSymbols && !std::ranges::all_of(symbols_, is_digit)) {
      add(kOften, "has a digit",
          [](const std::string& text) { return std::ranges::any_of(text, is_digit); });
    }
    add_capitals();
    if (add_calendar() || symbols_.size() < 2) return;
    if (!place_.in_block) add_ends();
    if (symbols_.contains('"')) {
      add(kOften, "closes each quotation",
          [](const std::string& text) { return std::ranges::count(text, '"') % 2 == 0; });
    }
    if (symbols_.size() > kMostSymbols) return;
    for (const char symbol : symbols_) {
      add_counts(symbol);
      if (symbols_.size() > kMostSymbolsToCompare) continue;
      if (place_.in_block) add_region_traits(list_, place_, symbol);
      add_each(kSeldom, fmt::format("never has \"{0}{0}\"", symbol), [=](const std::string& token) {
        return token.find(std::string(2, symbol)) == std::string::npos;
      });
    }
    // A walk from one corner of a grid to the other needs both to be free.
    const char corner = all_.cells.front().token->front();
    if (place_.in_block && (corner == '.' || corner == '0' || corner == '1')) {
      add(kOften, fmt::format("starts and ends with \"{}\"", corner), [=](const std::string& text) {
        return text.empty() || (text.front() == corner && text.back() == corner);
      });
    }
  }

 private:
  // Of all tokens of a case, joined.
  template <typename Test>
  bool add(Trait::Promised promised, const std::string& claim, Test test) {
    return list_.consider(
        promised, place_.name + " " + claim,
        [test, place = place_](const Case& seen) { return test(text_in(seen, place)); });
  }

  template <typename Test>
  bool add_each(Trait::Promised promised, const std::string& claim, Test test) {
    return list_.consider(
        promised, place_.name + " " + claim, [test, place = place_](const Case& seen) {
          return std::ranges::all_of(column_in(seen, place).cells,
                                     [&](const Column::Cell& cell) { return test(*cell.token); });
        });
  }

  void add_shapes() {
    const Step& step = list_.layout.steps[place_.step];
    const auto length = [](const Column::Cell& cell) { return cell.token->size(); };
    const std::size_t longest = length(std::ranges::max(all_.cells, {}, length));
    if (step.form == Step::Form::kText) {
      add_each(kAsStyle, fmt::format("has words of at most {} characters", longest),
               [=](const std::string& word) { return word.size() <= longest; });
      return add_separators();
    }
    if (longest == 1) return;
    if (!place_.in_block) {
      add_each(kSometimes, "has an even length",
               [](const std::string& token) { return token.size() % 2 == 0; });
      add_each(kSeldom, "has an odd length",
               [](const std::string& token) { return token.size() % 2 == 1; });
      add_variety(longest);
      if (symbols_.contains('.')) add_each(kOften, "is a number", spells_number);
      if (list_.is_list(place_)) {
        add_unlike("has no length twice", [](const std::string& token) { return token.size(); });
      }
    }
    if (std::ranges::any_of(kBrackets, [&](char c) { return symbols_.contains(c); })) {
      add_each(kSometimes, "has balanced brackets", is_balanced);
    }
    if (step.rows && (place_.in_block || place_.position > 0)) {
      add_unlike("is never the same on two rows", [](std::string_view token) { return token; });
    }
  }

  // As when a text has two parts of stated lengths, and perhaps a mark between them.
  void add_summed_length() {
    for (std::size_t i = 1; i < list_.headers.size(); ++i) {
      const Header& first = list_.headers[i - 1];
      const Header& second = list_.headers[i];
      for (const int more : {0, 1}) {
        list_.consider(kSometimes,
                       fmt::format("{} has {} + {}{} characters", place_.name, first.name,
                                   second.name, more == 0 ? "" : " + 1"),
                       [=, place = place_](const Case& seen) {
                         return std::ssize(text_in(seen, place)) ==
                                Int{stated_in(seen, first)} + stated_in(seen, second) + more;
                       });
      }
    }
  }

  template <typename Key>
  void add_unlike(const std::string& claim, Key key_of) {
    list_.consider(kSometimes, place_.name + " " + claim, [=, place = place_](const Case& seen) {
      std::vector<decltype(key_of(claim))> keys;
      for (const Column::Cell& cell : column_in(seen, place).cells)
        keys.push_back(key_of(*cell.token));
      return all_differ(std::move(keys));
    });
  }

  void add_variety(std::size_t longest) {
    const auto has_no_repeat = [](const std::string& token) {
      return count_symbols(token) == token.size();
    };
    if (add_each(longest <= kLongestCode ? kSometimes : kSeldom, "has no character twice",
                 has_no_repeat)) {
      return;
    }
    const std::size_t different = count_symbols(*all_.cells.front().token);
    if (different == symbols_.size() || all_.cells.size() == 1) return;
    add_each(kByHabit, fmt::format("has just {} different characters", different),
             [=](const std::string& token) { return count_symbols(token) == different; });
  }

  void add_capitals() {
    const auto is_capital = [](char c) { return std::isupper(c) != 0; };
    if (std::ranges::all_of(symbols_, is_capital)) return;
    add_each(kByHabit, "has just one capital", [=](const std::string& token) {
      return std::ranges::count_if(token, is_capital) == 1;
    });
  }

  void add_ends() {
    const std::string& token = *all_.cells.front().token;
    if (std::ranges::all_of(symbols_, is_digit) && symbols_.size() > 2) {
      add_each(kByHabit, "does not start with \"0\"",
               [](const std::string& other) { return !other.starts_with('0'); });
    }
    if (symbols_.size() > kMostSymbols) return;
    add_each(
        kByHabit, fmt::format("starts with \"{}\"", token.front()),
        [first = token.front()](const std::string& other) { return other.starts_with(first); });
    add_each(kByHabit, fmt::format("ends with \"{}\"", token.back()),
             [last = token.back()](const std::string& other) { return other.ends_with(last); });
  }

  // Marks in a sentence may part its fields.
  void add_separators() {
    const Place place = place_;
    for (const char mark : symbols_) {
      if (std::isalnum(mark) != 0 || mark == ' ') continue;
      const auto count = [=](const Line& line) { return std::ranges::count(join(line, ""), mark); };
      add_each(kSometimes, fmt::format("has \"{}\" only at the end of a word", mark),
               [=](const std::string& word) {
                 const std::size_t at = word.find(mark);
                 return at == std::string::npos || (at > 0 && at + 1 == word.size());
               });
      list_.consider(kOften, fmt::format("no line of {} ends with \"{}\"", place.name, mark),
                     [=](const Case& seen) {
                       return std::ranges::none_of(seen[place.step], [&](const Line& line) {
                         return !line.empty() && line.back().ends_with(mark);
                       });
                     });
      if (!list_.layout.steps[place.step].rows) continue;
      list_.consider(kOften, fmt::format("{} has as many \"{}\" on every row", place.name, mark),
                     [=](const Case& seen) {
                       return std::ranges::adjacent_find(seen[place.step], std::not_equal_to(),
                                                         count) == seen[place.step].end();
                     });
    }
  }

  // Whether the tokens could be dates or times.
  bool add_calendar() {
    const std::size_t parts = numbers_in(*all_.cells.front().token).size();
    if (parts < 2 || std::ranges::none_of(":/-", [&](char c) { return symbols_.contains(c); }))
      return false;
    std::vector<Values> columns(parts);
    for (const Column::Cell& cell : all_.cells) {
      const Values numbers = numbers_in(*cell.token);
      if (numbers.size() != parts) return false;
      for (std::size_t part = 0; part < parts; ++part) columns[part].push_back(numbers[part]);
    }
    for (std::size_t part = 0; part < parts; ++part) {
      const auto [least, most] = std::ranges::minmax(columns[part]);
      const auto* const end = std::ranges::lower_bound(kCalendarEnds, most);
      if (least < 0 || end == kCalendarEnds.end()) continue;
      const std::int64_t low = least > 0 && *end != kCalendarEnds.back() ? 1 : 0;
      add_each(kOften, fmt::format("has its number {} within {}..{}", part + 1, low, *end),
               [=](const std::string& token) {
                 const Values numbers = numbers_in(token);
                 return part < numbers.size() && numbers[part] >= low && numbers[part] <= *end;
               });
    }
    return true;
  }

  void add_counts(char symbol) {
    const auto count = [=](const std::string& text) { return std::ranges::count(text, symbol); };
    const bool is_mark = place_.in_block || std::isalnum(symbol) == 0;
    const std::ptrdiff_t first = count(text_in(list_.layout.cases.front(), place_));
    if (first == 1 || list_.layout.cases.size() > 1) {
      if (add(is_mark || first == 1 ? kSometimes : kSeldom,
              fmt::format("has just {} of \"{}\"", first, symbol),
              [=](const std::string& text) { return count(text) == first; })) {
        return;
      }
    }
    for (const Header& header : list_.headers) {
      list_.consider(kSeldom,
                     fmt::format("{} has just {} of \"{}\"", place_.name, header.name, symbol),
                     [=, place = place_](const Case& seen) {
                       return count(text_in(seen, place)) == stated_in(seen, header);
                     });
    }
    if (symbols_.size() == 2 && !place_.in_block) add_enough(symbol);
    for (const char other : symbols_) {
      if (other <= symbol || symbols_.size() > kMostSymbolsToCompare) continue;
      add(kSeldom, fmt::format("has as many of \"{}\" as of \"{}\"", symbol, other),
          [=](const std::string& text) { return count(text) == std::ranges::count(text, other); });
    }
    for (const std::ptrdiff_t least : {2, 1}) {
      if (add(is_mark ? kOften : kSometimes,
              fmt::format("has at least {} of \"{}\"", least, symbol),
              [=](const std::string& text) { return count(text) >= least; })) {
        return;
      }
    }
  }

  // As when the k-th of them is asked for. Samples tend to touch such a bound.
  void add_enough(char symbol) {
    for (const Header& header : list_.headers) {
      for (const bool in_runs : {true, false}) {
        const auto spare_in = [=, place = place_](const Case& seen) {
          std::string text = text_in(seen, place);
          if (in_runs) text.erase(std::unique(text.begin(), text.end()), text.end());
          return Int{std::ranges::count(text, symbol)} - stated_in(seen, header);
        };
        if (std::ranges::count(list_.layout.cases, 0, spare_in) == 0) continue;
        list_.consider(kByHabit,
                       fmt::format("{} has at least {} {}of \"{}\"", place_.name, header.name,
                                   in_runs ? "runs " : "", symbol),
                       [=](const Case& seen) { return spare_in(seen) >= 0; });
      }
    }
  }

  TraitList& list_;
  const Place& place_;
  const Column all_;
  std::set<char> symbols_;
};

}  // namespace

void add_text_traits(TraitList& list, const Place& place) { TextTraits(list, place).add_all(); }

}  // namespace gauntlet::gen::infer
