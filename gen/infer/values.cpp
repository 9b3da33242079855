#include "gen/infer/values.h"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen::infer {
namespace {

constexpr int kValueExponent = 9;
constexpr int kLengthExponent = 2;
constexpr std::size_t kDecimalDigits = 3;
constexpr std::size_t kMostDecimalDigits = 18;  // on either side of the point

struct Number {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
};

// Nothing unless the token is a number as a strict reader wants it.
std::optional<Number> number_of(std::string_view token) {
  Number number{.negative = token.starts_with('-')};
  if (number.negative) token.remove_prefix(1);
  const std::size_t point = token.find('.');
  number.whole = token.substr(0, point);
  if (point != std::string_view::npos) {
    number.fraction = token.substr(point + 1);
    if (!is_number(number.fraction)) return std::nullopt;
  }
  if (!is_number(number.whole) || (number.whole.size() > 1 && token[0] == '0')) return std::nullopt;
  if (number.negative && token.find_first_not_of("0.") == std::string_view::npos)
    return std::nullopt;
  return number;
}

std::vector<std::int64_t> lengths_of(const Column& column) {
  std::vector<std::int64_t> lengths;
  for (const Column::Cell& cell : column.cells) lengths.push_back(std::ssize(*cell.token));
  return lengths;
}

std::string guess_decimal(const Column& column) {
  bool negative = false;
  std::size_t digits = kDecimalDigits;
  std::vector<std::int64_t> places;
  for (const Column::Cell& cell : column.cells) {
    const Number number = number_of(*cell.token).value_or(Number{});
    negative = negative || number.negative;
    digits = std::max(digits, number.whole.size());
    places.push_back(std::ssize(number.fraction));
  }
  const std::string high = "1" + std::string(digits, '0');
  return fmt::format("{{decimal: {}..{}, places: {}}}", negative ? "-" + high : "0", high,
                     summary_of(places));
}

// A "-" is only itself at an end of an alphabet.
std::string spelled(std::set<char> letters, const std::string& ranges = "") {
  const bool dash = letters.erase('-') > 0;
  return yaml_quoted(ranges + std::string(letters.begin(), letters.end()) + (dash ? "-" : ""));
}

// A few letters of a class are taken to be chosen, as in "RGB" or "01"; more stand for all of it.
std::string guess_alphabet(std::set<char> letters) {
  struct Class {
    char first;
    char last;
    std::ptrdiff_t most_chosen;
  };
  std::string ranges;
  for (const Class kind : {Class{'a', 'z', 2}, Class{'A', 'Z', 6}, Class{'0', '9', 3}}) {
    const auto begin = letters.lower_bound(kind.first);
    const auto end = letters.upper_bound(kind.last);
    if (std::distance(begin, end) <= kind.most_chosen) continue;
    letters.erase(begin, end);
    ranges += {kind.first, '-', kind.last};
  }
  return spelled(letters, ranges);
}

std::string guess_text(const Column& column, const std::string& length) {
  std::set<char> letters;
  for (const Column::Cell& cell : column.cells)
    letters.insert(cell.token->begin(), cell.token->end());
  if (letters.empty()) letters = {'a', 'b', 'c'};
  const std::vector<std::int64_t> lengths = lengths_of(column);
  const std::string alphabet = guess_alphabet(letters);
  if (!length.empty()) return fmt::format("{{string: {}, of: {}}}", length, alphabet);
  const std::string seen = summary_of(lengths);
  if (seen == "1") return fmt::format("{{char: {}}}", alphabet);
  const bool fixed = lengths.size() >= 3 && integer_of(seen);
  return fmt::format("{{string: {}, of: {}}}", fixed ? seen : guess_range(lengths, kLengthExponent),
                     alphabet);
}

bool has_border(std::span<const Line> grid, char wall) {
  const auto is_wall = [&](const Line& row) {
    return row[0].find_first_not_of(wall) == std::string::npos;
  };
  const auto is_walled = [&](const Line& row) {
    return row[0].front() == wall && row[0].back() == wall;
  };
  return grid.size() > 2 && is_wall(grid.front()) && is_wall(grid.back()) &&
         std::ranges::all_of(grid, is_walled);
}

}  // namespace

ValueKind kind_of(const Column& column) {
  if (column.cells.empty() || !column.integers().empty()) return ValueKind::kInteger;
  bool fractions = false;
  bool long_parts = false;
  bool binary = true;
  for (const Column::Cell& cell : column.cells) {
    const std::optional<Number> number = number_of(*cell.token);
    if (!number) return ValueKind::kText;
    fractions = fractions || !number->fraction.empty();
    long_parts =
        long_parts || std::max(number->whole.size(), number->fraction.size()) > kMostDecimalDigits;
    binary = binary && cell.token->find_first_not_of("01") == std::string::npos;
  }
  if (fractions) return long_parts ? ValueKind::kText : ValueKind::kDecimal;
  return binary ? ValueKind::kText : ValueKind::kBigInteger;
}

std::string guess_range(const std::vector<std::int64_t>& values, int exponent) {
  std::int64_t least = 1;
  std::int64_t most = 1;
  for (const std::int64_t value : values) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  int digits = 0;
  for (std::int64_t power = 1; digits < exponent || power < most || -power > least; power *= 10) {
    if (++digits > std::numeric_limits<std::int64_t>::digits10) {
      return least < 0 ? "-2^63..2^63-1" : fmt::format("{}..2^63-1", least);
    }
  }
  if (digits > kValueExponent) digits = std::max(digits, 12);
  const std::string high =
      digits <= 3 ? "1" + std::string(digits, '0') : fmt::format("10^{}", digits);
  return fmt::format("{}..{}", least < 0 ? "-" + high : std::to_string(least), high);
}

std::string guess_value(const Column& column, const std::string& length) {
  const ValueKind kind = kind_of(column);
  if (!length.empty() || kind == ValueKind::kText) return guess_text(column, length);
  if (kind == ValueKind::kDecimal) return guess_decimal(column);
  if (kind == ValueKind::kBigInteger) {
    const bool negative = std::ranges::any_of(
        column.cells, [](const Column::Cell& cell) { return cell.token->starts_with('-'); });
    return fmt::format("{{digits: {}{}}}", guess_range(lengths_of(column), kLengthExponent),
                       negative ? ", signed: true" : "");
  }
  const std::vector<std::int64_t> values = column.integers();
  if (values.size() >= 4 && summary_of(values) == "0..1") return "0..1";
  return guess_range(values, kValueExponent);
}

std::string guess_grid_options(const std::vector<std::span<const Line>>& grids) {
  std::set<char> letters;
  std::vector<std::string> texts;
  for (const std::span<const Line> grid : grids) {
    std::string& text = texts.emplace_back();
    for (const Line& row : grid) text += row[0];
    letters.insert(text.begin(), text.end());
  }
  // Among walls and floor, a letter that stands once in every sample is a start or a goal.
  std::set<char> once;
  if (letters.contains('.') || letters.contains('#')) {
    std::erase_if(letters, [&](char letter) {
      const auto has_one = [&](const std::string& text) {
        return std::ranges::count(text, letter) == 1;
      };
      const bool marks = std::isupper(letter) || std::islower(letter) || letter == '@';
      return marks && std::ranges::all_of(texts, has_one) && once.insert(letter).second;
    });
  }
  std::string options = "of: " + (once.empty() ? guess_alphabet(letters) : spelled(letters));
  if (!once.empty()) options += ", once: " + spelled(once);
  if (std::ranges::all_of(grids, [](auto grid) { return has_border(grid, '#'); })) {
    options += ", border: \"#\"";
  }
  return options;
}

std::string summary_of(const Column& column) {
  if (column.cells.empty()) return "none";
  const ValueKind kind = kind_of(column);
  if (kind == ValueKind::kInteger) return summary_of(column.integers());
  if (kind == ValueKind::kDecimal) return "such as " + *column.cells.front().token;
  return "length " + summary_of(lengths_of(column));
}

std::string summary_of(const std::vector<std::int64_t>& values) {
  if (values.empty()) return "none";
  const auto [least, most] = std::ranges::minmax(values);
  return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
}

std::string yaml_quoted(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace gauntlet::gen::infer
