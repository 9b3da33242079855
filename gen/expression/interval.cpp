#include "gen/expression/interval.h"

#include <bit>
#include <cstdint>

namespace gauntlet::gen {
namespace {

bool fits_64_bits(Int value) { return value == static_cast<std::int64_t>(value); }

Interval corners(Interval a, Interval b, Int (*combine)(Int, Int)) {
  const auto [low, high] = std::minmax({combine(a.low, b.low), combine(a.low, b.high),
                                        combine(a.high, b.low), combine(a.high, b.high)});
  return {low, high};
}

}  // namespace

Int times(Int a, Int b) {
  if (fits_64_bits(a) && fits_64_bits(b)) return saturated(a * b);
  UInt product = 0;
  const bool overflows = __builtin_mul_overflow(static_cast<UInt>(magnitude(a)),
                                                static_cast<UInt>(magnitude(b)), &product) ||
                         product > static_cast<UInt>(kInfinity);
  const Int size = overflows ? kInfinity : static_cast<Int>(product);
  return (a < 0) != (b < 0) ? -size : size;
}

Int power(Int base, Int exponent) {
  const bool negative = base < 0 && (exponent & 1) != 0;
  if (exponent == 0) return 1;
  if (magnitude(base) <= 1) return negative ? -1 : magnitude(base);
  if (exponent < 0) return negative ? -1 : 0;
  Int result = 1;
  for (; exponent > 0 && result < kInfinity; --exponent) result = times(result, magnitude(base));
  return negative ? -result : result;
}

Int floor_divide(Int a, Int b) {
  const Int quotient = a / b;
  return quotient * b != a && (a < 0) != (b < 0) ? quotient - 1 : quotient;
}

int bit_length(Int value) {
  const auto top = static_cast<std::uint64_t>(value >> 64);
  return top != 0 ? 128 - std::countl_zero(top)
                  : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

Interval times(Interval a, Interval b) {
  if (a.low >= 0 && b.low >= 0) return {times(a.low, b.low), times(a.high, b.high)};
  return corners(a, b, times);
}

Interval power(Interval base, Interval exponent) {
  if (base.low >= 0 && exponent.low >= 0) return corners(base, exponent, power);
  const Int widest = std::max({Int{1}, magnitude(base.low), magnitude(base.high)});
  const Int most = power(widest, std::max<Int>(exponent.high, 0));
  const bool even = is_point(exponent) && exponent.low % 2 == 0;
  return {base.low >= 0 || even ? 0 : -most, most};
}

Interval other_factor(Interval product, Interval factor) {
  if (!product.contains(0)) {
    if (factor.low == 0) factor.low = 1;
    if (factor.high == 0) factor.high = -1;
  }
  if (is_empty(factor)) return kNothing;
  if (factor.contains(0)) return kEverything;
  if (factor.high < 0) return other_factor(negated(product), negated(factor));
  return {product.low == -kInfinity
              ? -kInfinity
              : ceil_divide(product.low, product.low < 0 ? factor.low : factor.high),
          product.high == kInfinity
              ? kInfinity
              : floor_divide(product.high, product.high < 0 ? factor.high : factor.low)};
}

}  // namespace gauntlet::gen
