#include "gen/grammar/notation.h"

#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

std::optional<Int> parse_number(std::string_view token, const Notation& notation) {
  const int places = notation.places;
  const auto width = static_cast<std::size_t>(std::max(notation.spelling.width, 1));
  const bool negative = token.starts_with('-');
  if (negative) token.remove_prefix(1);
  const std::size_t dot = std::min(token.find('.'), token.size());
  const auto written = static_cast<int>(dot == token.size() ? 0 : token.size() - dot - 1);
  if (dot < width || (dot > width && token[0] == '0') || dot + 1 == token.size())
    return std::nullopt;
  if (written < notation.least_places || written > places) return std::nullopt;
  Int value = 0;
  for (std::size_t i = 0; i < token.size(); ++i) {
    if (i == dot) continue;
    if (token[i] < '0' || token[i] > '9') return std::nullopt;
    value = i < 30 ? value * 10 + (token[i] - '0') : saturated(times(value, 10) + (token[i] - '0'));
  }
  if (negative && value == 0 && !notation.minus_zero) return std::nullopt;
  if (written < places) value = times(value, power(10, places - written));
  return negative ? -value : value;
}

}  // namespace

Notation Notation::of_alphabet(std::string alphabet) {
  Notation notation{.form = Form::kCharacter, .alphabet = std::move(alphabet)};
  notation.letter_of.fill(-1);
  for (std::size_t i = 0; i < notation.alphabet.size(); ++i) {
    notation.letter_of[static_cast<unsigned char>(notation.alphabet[i])] =
        static_cast<std::int8_t>(i);
  }
  return notation;
}

std::string Notation::write(Int value) const {
  const auto place = static_cast<std::size_t>(value);
  if (form == Form::kCharacter && place < alphabet.size()) return {alphabet[place]};
  if (form == Form::kWord && place < words.size()) return words[place];
  if (spelling.width > 0) {
    const std::string digits = Notation{.places = places}.write(magnitude(value));
    const std::size_t whole = std::min(digits.find('.'), digits.size());
    return (value < 0 ? "-" : "") +
           std::string(std::max<std::size_t>(spelling.width, whole) - whole, '0') + digits;
  }
  if (places == 0) return fmt::format("{}", value);
  const Int unit = power(10, places);
  return fmt::format("{}{}.{:0{}}", value < 0 ? "-" : "", magnitude(value) / unit,
                     magnitude(value) % unit, places);
}

std::optional<Int> Notation::parse(std::string_view token) const {
  if (is_number()) return parse_number(token, *this);
  if (form == Form::kCharacter) {
    if (token.size() != 1 || letter_of[static_cast<unsigned char>(token[0])] < 0) return {};
    return letter_of[static_cast<unsigned char>(token[0])];
  }
  const auto found = std::ranges::find(words, token);
  if (found == words.end()) return std::nullopt;
  return found - words.begin();
}

bool Notation::can_start(char byte) const {
  if (is_number()) return is_digit(byte) || byte == '-';
  if (form == Form::kCharacter) return letter_of[static_cast<unsigned char>(byte)] >= 0;
  return std::ranges::any_of(words, [&](const std::string& word) { return word[0] == byte; });
}

std::size_t Notation::length_in(std::string_view text) const {
  std::size_t length = 0;
  if (form == Form::kCharacter) return std::min<std::size_t>(text.size(), 1);
  for (const std::string& word : words) {
    if (text.starts_with(word)) length = std::max(length, word.size());
  }
  if (form == Form::kWord) return length;
  const auto take_digits = [&](std::size_t most) {
    for (; most > 0 && length < text.size() && is_digit(text[length]); --most) ++length;
  };
  if (text.starts_with('-')) ++length;
  take_digits(spelling.fixed ? spelling.width : text.size());
  if (places > 0 && text.substr(length).starts_with('.')) {
    ++length;
    take_digits(least_places == places ? places : text.size());
  }
  return length;
}

std::string Notation::expectation() const {
  switch (form) {
    case Form::kInteger:
      return spelling.width > 1
                 ? fmt::format("an integer filled with zeros to {} digits", spelling.width)
                 : "an integer";
    case Form::kDecimal:
      return least_places == places
                 ? "a decimal with exactly " + counted(places, "place")
                 : fmt::format("a decimal with {} to {} places", least_places, places);
    case Form::kCharacter:
      return fmt::format("one of the characters \"{}\"", alphabet);
    default:
      return (words.size() == 1 ? "the word " : "one of ") + printable_line(join(words, ", "), 100);
  }
}

std::string parse_alphabet(const Node& node) {
  std::string alphabet;
  for (const std::string& text : node.as_texts()) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const auto first = static_cast<unsigned char>(text[i]);
      if (i + 2 < text.size() && text[i + 1] == '-') i += 2;
      const auto last = static_cast<unsigned char>(text[i]);
      if (first < ' ' || first > '~' || last > '~') {
        node.fail("an alphabet holds printable ASCII; for other text use {word: [...]}");
      }
      if (last < first) {
        node.fail(fmt::format("'{}' runs backwards; for a plain '-', put it first or last",
                              printable(text.substr(i - 2, 3))));
      }
      if (i >= 2 && i + 1 < text.size() && text.compare(i - 1, 2, "..") == 0 &&
          std::isalnum(static_cast<unsigned char>(text[i - 2])) != 0) {
        node.fail(fmt::format("an alphabet is text, and its ranges take a dash: {}",
                              printable(replace_all(text, "..", "-"))));
      }
      for (int letter = first; letter <= last; ++letter) {
        if (alphabet.find(static_cast<char>(letter)) == std::string::npos) {
          alphabet += static_cast<char>(letter);
        }
      }
    }
  }
  if (alphabet.empty()) node.fail("an alphabet needs at least one character");
  return alphabet;
}

}  // namespace gauntlet::gen
