#include "core/compare/token_rule.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "core/base/text.h"
#include "core/compare/real.h"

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

}  // namespace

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
