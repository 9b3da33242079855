#include "judge/hunt/answers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "core/base/text.h"
#include "judge/hunt/ceiling.h"

namespace gauntlet::judge {
namespace {

constexpr std::array kInfinities{1e7,           1e8,    1e9,    2e9,    1e12,   1e15,
                                 1e16,          1e17,   1e18,   2e18,   4e18,   0x3f3f3f3fp0,
                                 0x3f3f3f3fp32, 0x1p30, 0x1p31, 0x1p60, 0x1p62, 0x1p63};
constexpr double kNearInfinity = 1e-5;  // relative
// Smaller inputs' answers are that near by chance alone.
constexpr std::uint64_t kDigitsOfLargeInput = 5;

std::optional<double> real_of(const std::string& word) {
  double value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

bool has_decimals(const Case& solved) {
  const auto is_decimal = [](const std::string& word) {
    const bool marked = word.find('.') != std::string::npos || word.find("e-") != std::string::npos;
    return marked && is_digit(word.back()) && real_of(word);
  };
  return solved.ready() && std::ranges::any_of(split_words(solved.answer), is_decimal);
}

bool looks_given_up(const Case& solved) {
  const std::vector<std::string> words = split_words(solved.answer);
  const bool small_input = longest_number(solved.input.text()) < kDigitsOfLargeInput;
  const auto is_stand_in = [&](const std::string& word) {
    if (word == "nan" || word == "-nan" || word == "inf" || word == "-inf") {
      return solved.input.text().find(word) == std::string::npos;
    }
    const double magnitude = std::abs(real_of(word).value_or(0));
    return small_input && std::ranges::any_of(kInfinities, [&](double infinity) {
             return std::abs(magnitude / infinity - 1) < kNearInfinity;
           });
  };
  return words.empty() || std::ranges::any_of(words, is_stand_in);
}

}  // namespace gauntlet::judge
