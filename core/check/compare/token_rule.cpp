#include "core/check/compare/token_rule.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

#include "core/base/text.h"

namespace gauntlet::compare {
namespace {

bool is_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

// No plus sign, leading zero or "-0".
bool is_plain_integer(std::string_view token) {
  if (token == "0") return true;
  if (token.starts_with('-')) token.remove_prefix(1);
  return !token.empty() && token[0] != '0' && is_digits(token);
}

template <typename Integer>
bool fits(std::string_view token) {
  Integer value = 0;
  return is_plain_integer(token) &&
         std::from_chars(token.data(), token.data() + token.size(), value).ec == std::errc();
}

// An integer in one spelling, however it was written: "+5", "05" and "5.00" give "5".
std::optional<std::string> plain_integer(std::string_view token) {
  const bool negative = token.starts_with('-');
  if (negative || token.starts_with('+')) token.remove_prefix(1);
  const std::string_view whole = token.substr(0, token.find('.'));
  const bool has_fraction = token.find_first_not_of('0', whole.size() + 1) != std::string::npos;
  if (has_fraction || !is_digits(whole)) return std::nullopt;
  const std::size_t first = whole.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  return (negative ? "-" : "") + std::string(whole.substr(first));
}

double parse_any_real(std::string_view token) {
  const std::size_t sign = token.starts_with('-') || token.starts_with('+') ? 1 : 0;
  if (token.size() == sign || !(is_digit(token[sign]) || token[sign] == '.')) return NAN;
  if (token[0] == '+') token.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  if (end != token.data() + token.size()) return NAN;
  if (error == std::errc()) return value;
  // from_chars does not tell a number that is too large from one that is tiny, and yet not 0.
  value = std::strtod(std::string(token).c_str(), nullptr);
  if (!std::isfinite(value)) return NAN;
  return value != 0 ? value : std::copysign(std::numeric_limits<double>::denorm_min(), value);
}

// Appends the digits from `next` to `value`, and returns where they end.
const char* take_digits(const char* next, const char* end, std::int64_t& value) {
  for (; next != end && is_digit(*next); ++next) value = value * 10 + (*next - '0');
  return next;
}

}  // namespace

// Most numbers in outputs have at most 15 digits and no exponent. Their digits and their power of
// ten are both exact as doubles, so one division rounds correctly.
double real_or_nan(std::string_view token) {
  static constexpr std::array kPowers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  if (token.empty() || token.size() >= kPowers.size()) return parse_any_real(token);
  const char* const end = token.data() + token.size();
  const int negative = token[0] == '-' ? 1 : 0;  // used without a branch, as signs are random
  const char* const start = token.data() + negative;
  std::int64_t digits = 0;
  const char* const point = take_digits(start, end, digits);
  const char* const fraction = point != end && *point == '.' ? point + 1 : point;
  if (point == start || take_digits(fraction, end, digits) != end) return parse_any_real(token);
  return static_cast<double>(digits * (1 - 2 * negative)) / kPowers[end - fraction];
}

std::optional<double> parse_real(std::string_view token) {
  const double value = real_or_nan(token);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](char x, char y) { return lower(x) == lower(y); });
}

bool is_of_kind(Comparison::Tokens kind, std::string_view token, bool is_later_piece) {
  switch (kind) {
    case Comparison::Tokens::kAny:
      return true;
    case Comparison::Tokens::kInt32:
      return fits<std::int32_t>(token);
    case Comparison::Tokens::kInt64:
      return fits<std::int64_t>(token);
    case Comparison::Tokens::kBigInteger:
      return is_later_piece ? is_digits(token) : is_plain_integer(token);
    case Comparison::Tokens::kReal:
      return is_later_piece ? is_digits(token) : parse_real(token).has_value();
    case Comparison::Tokens::kYesNo:
      return equal_ignoring_case(token, "yes") || equal_ignoring_case(token, "no");
  }
  return false;
}

std::string_view describe(Comparison::Tokens kind) {
  switch (kind) {
    case Comparison::Tokens::kAny:
      break;
    case Comparison::Tokens::kInt32:
      return "a 32-bit integer";
    case Comparison::Tokens::kInt64:
      return "a 64-bit integer";
    case Comparison::Tokens::kBigInteger:
      return "just one integer";
    case Comparison::Tokens::kReal:
      return "a number";
    case Comparison::Tokens::kYesNo:
      return "YES or NO";
  }
  return "a token";
}

bool within_tolerance(const Comparison& comparison, double expected, double got) {
  const double tolerance = std::max(comparison.absolute_tolerance.value_or(0),
                                    comparison.relative_tolerance.value_or(0) * std::abs(expected));
  if (std::abs(got - expected) <= tolerance) return true;
  // In binary, 1.1 - 1 exceeds 0.1. An error that is exactly the tolerance in decimal must pass.
  const double rounding =
      std::min(std::numeric_limits<double>::epsilon() * std::max(std::abs(expected), std::abs(got)),
               tolerance * 1e-6);
  return std::abs(got - expected) <= tolerance + rounding;
}

bool tokens_agree(const Comparison& comparison, std::string_view expected, std::string_view got,
                  bool are_pieces) {
  if (!are_pieces && (comparison.absolute_tolerance || comparison.relative_tolerance)) {
    if (const double wanted = real_or_nan(expected); !std::isnan(wanted)) {
      const double value = real_or_nan(got);
      if (std::isnan(value)) return false;
      if (comparison.exact_integers && expected.find_first_of(".eE") == std::string::npos) {
        return plain_integer(expected) == plain_integer(got);
      }
      return within_tolerance(comparison, wanted, value);
    }
  }
  return comparison.ignore_case ? equal_ignoring_case(expected, got) : expected == got;
}

}  // namespace gauntlet::compare
