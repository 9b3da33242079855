// Most numbers in outputs have at most 15 digits and no exponent. Their digits and their power of
// ten are both exact as doubles, so one division rounds correctly.
#include "core/compare/real.h"

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>

#include "core/base/text.h"

namespace gauntlet::compare {
namespace {

constexpr std::array kPowers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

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

// `negative` is 0 or 1, and is used without a branch, as signs are random.
double quotient(std::int64_t digits, int negative, std::ptrdiff_t places) {
  return static_cast<double>(digits * (1 - 2 * negative)) / kPowers[places];
}

#if defined(__x86_64__)
// For a token of 9 to 15 bytes. Every x86-64 processor has these instructions.
double real_or_nan_sse2(std::string_view token) {
  constexpr std::uint64_t kZeros = 0x3030303030303030;
  const int negative = token[0] == '-' ? 1 : 0;
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::memcpy(&head, token.data(), 8);
  std::memcpy(&tail, token.data() + token.size() - 8, 8);
  head ^= kZeros ^ static_cast<std::uint64_t>(negative * ('-' ^ '0'));
  // The values of the digits, at the end of 16 lanes, with 0 before them and for the sign.
  __m128i lanes = _mm_set_epi64x(static_cast<std::int64_t>(tail ^ kZeros),
                                 static_cast<std::int64_t>(head << 8 * (16 - token.size())));
  const unsigned others = _mm_movemask_epi8(_mm_adds_epu8(lanes, _mm_set1_epi8(127 - 9)));
  const unsigned points = _mm_movemask_epi8(_mm_cmpeq_epi8(lanes, _mm_set1_epi8('.' ^ '0')));
  if (others != points || (points & (points - 1)) != 0) return parse_any_real(token);

  // The digits before the point move up by one lane, into its place.
  const int moved = std::bit_width(points);
  const __m128i moves =
      _mm_cmpgt_epi8(_mm_set1_epi8(static_cast<char>(moved)),
                     _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  lanes =
      _mm_or_si128(_mm_and_si128(moves, _mm_slli_si128(lanes, 1)), _mm_andnot_si128(moves, lanes));
  const __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(lanes, _mm_set1_epi16(10 << 8 | 1)), 8);
  const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
  const std::int64_t eights = _mm_cvtsi128_si64(
      _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10'000)));
  return quotient((eights & 0xffffffff) * 100'000'000 + (eights >> 32), negative,
                  (16 - moved) % 16);
}
#endif

}  // namespace

double real_or_nan_portably(std::string_view token) {
  if (token.empty() || token.size() >= kPowers.size()) return parse_any_real(token);
  const char* const end = token.data() + token.size();
  const int negative = token[0] == '-' ? 1 : 0;
  const char* const start = token.data() + negative;
  std::int64_t digits = 0;
  const char* const point = take_digits(start, end, digits);
  const char* const fraction = point != end && *point == '.' ? point + 1 : point;
  if (point == start || take_digits(fraction, end, digits) != end) return parse_any_real(token);
  return quotient(digits, negative, end - fraction);
}

double real_or_nan(std::string_view token) {
#if defined(__x86_64__)
  if (token.size() > 8 && token.size() < kPowers.size()) return real_or_nan_sse2(token);
#endif
  return real_or_nan_portably(token);
}

std::optional<double> parse_real(std::string_view token) {
  const double value = real_or_nan(token);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

}  // namespace gauntlet::compare
