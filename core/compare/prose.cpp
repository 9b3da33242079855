#include "core/compare/prose.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace gauntlet::compare {
namespace {

constexpr std::size_t kMostExponentDigits = 4;

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// "-125e-2" for "-01.250".
std::string exact_value(std::string_view number) {
  const std::size_t e = std::min(number.find_first_of("eE"), number.size());
  long exponent = e < number.size() ? std::stol(std::string(number.substr(e + 1))) : 0;
  std::string digits;
  bool in_fraction = false;
  for (const char c : number.substr(0, e)) {
    in_fraction = in_fraction || c == '.';
    if (!is_digit(c)) continue;
    if (c != '0' || !digits.empty()) digits += c;
    if (in_fraction) --exponent;
  }
  for (; digits.ends_with('0'); digits.pop_back()) ++exponent;
  return digits.empty() ? "0"
                        : fmt::format("{}{}e{}", number[0] == '-' ? "-" : "", digits, exponent);
}

}  // namespace

std::string Item::meaning() const {
  if (kind == Kind::kNumber) return exact_value(text);
  if (kind != Kind::kWord) return std::string(text);
  return folded(replace_all(replace_all(std::string(text), "'", ""), "’", ""));
}

bool Prose::is_letter(std::size_t offset) const {
  return offset < text_.size() &&
         first_character(text_.substr(offset)).kind == Character::Kind::kLetter;
}

bool Prose::follows_letter() const {
  if (at_ == 0) return false;
  std::size_t before = at_ - 1;
  while (before > 0 && at_ - before < 4 && (text_[before] & 0xc0) == 0x80) --before;
  return is_letter(before) || is_among(text_[before], ")]");
}

std::size_t Prose::end_of_digits(std::size_t from) const {
  while (is_digit(at(from))) ++from;
  return from;
}

std::size_t Prose::end_of_word(std::size_t from) const {
  while (from < text_.size()) {
    const std::string_view rest = text_.substr(from);
    const Character c = first_character(rest);
    const bool joins = ((rest[0] == '\'' || rest.starts_with("’")) && is_letter(from + c.size) &&
                        !is_digit(at(from + c.size))) ||
                       (rest[0] == '.' && is_digit(at(from + 1)));
    if (c.kind != Character::Kind::kLetter && !joins) break;
    from += c.size;
  }
  return from;
}

// `from` is past any sign. Returns it if what starts there must be taken by its spelling, as 1.2.3,
// the hash 00af and the 05 of 3,05 must.
std::size_t Prose::end_of_number(std::size_t from) const {
  std::size_t end = end_of_digits(from);
  const bool padded = at(from) == '0' && end > from + 1;
  if (padded && from > 1 && is_among(at(from - 1), ",:") && is_digit(at(from - 2))) return from;
  if (end > from && end - from <= 3 && at(from) != '0') {
    while (at(end) == ',' && end_of_digits(end + 1) == end + 4) end += 4;
  }
  if (at(end) == '.' && is_digit(at(end + 1))) end = end_of_digits(end + 1);
  if (at(end) == '.' && is_digit(at(end + 1))) return from;
  if (is_among(at(end), "eE")) {
    const std::size_t digits = end + (is_among(at(end + 1), "+-") ? 2 : 1);
    const std::size_t last = end_of_digits(digits);
    if (last > digits) return last - digits > kMostExponentDigits || is_letter(last) ? from : last;
  }
  return padded && is_letter(end) ? from : end;
}

void Prose::survey_line() {
  if (at_ < line_end_) return;
  const std::size_t start = text_.substr(0, at_).rfind('\n') + 1;
  line_end_ = std::min(text_.find('\n', at_), text_.size());
  const std::string_view line = text_.substr(start, line_end_ - start);
  const auto excess = [&](char open, char close) {
    return std::ranges::count(line, open) - std::ranges::count(line, close);
  };
  // Brackets of two kinds make a pair in a half-open interval.
  is_formula_ = line.find_first_of("+*/^") != line.npos || excess('(', ')') * excess('[', ']') < 0;
  has_letters_ = false;
  for (std::size_t i = start; i < line_end_ && !has_letters_; ++i) has_letters_ = is_letter(i);
}

bool Prose::is_idle() {
  const Character::Kind kind = first_character(text_.substr(at_)).kind;
  if (kind == Character::Kind::kSpace || kind == Character::Kind::kLetter) {
    return kind == Character::Kind::kSpace;
  }
  survey_line();
  if (!has_letters_) return false;
  const char c = at(at_);
  const char before = at_ > 0 ? at(at_ - 1) : '\n';
  const char after = at(at_ + 1);
  if ((c & 0x80) != 0) return kind == Character::Kind::kPunctuation;
  if (c == '.')
    return (follows_letter() || is_among(before, "\"'%")) && is_among(after, " \r\n\"')");
  if (c == '-')
    return follows_letter() && !is_digit(before) && is_letter(at_ + 1) && !is_digit(after) &&
           !is_formula_;
  if (c == '!') return after != '=' && !is_letter(at_ + 1);
  if (c == '=') return !is_among(before, "<>!");
  return is_among(c, ",;:?\"'") || (is_among(c, "()[]{}") && !is_formula_);
}

Item Prose::next() {
  const std::size_t gap = at_;
  while (at_ < text_.size() && is_idle()) at_ += first_character(text_.substr(at_)).size;
  Item item{.text = text_.substr(at_, 0), .gap = text_.substr(gap, at_ - gap)};
  if (at_ == text_.size()) return item;

  const bool apart = !follows_letter() && (at_ == 0 || at(at_ - 1) != '.');
  const std::size_t digits = at_ + (apart && is_among(at(at_), "+-") ? 1 : 0);
  const bool numeric =
      is_digit(at(digits)) || (apart && at(digits) == '.' && is_digit(at(digits + 1)));
  std::size_t end = numeric ? end_of_number(digits) : digits;
  if (end > digits) {
    item.kind = Item::Kind::kNumber;
  } else if (is_letter(at_)) {
    item.kind = Item::Kind::kWord;
    end = end_of_word(at_);
  } else {
    item.kind = Item::Kind::kSymbol;
    end = at_ + first_character(text_.substr(at_)).size;
  }
  item.text = text_.substr(at_, end - at_);
  at_ = end;
  return item;
}

}  // namespace gauntlet::compare
