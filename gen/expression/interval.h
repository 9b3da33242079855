#pragma once

#include <algorithm>

#include "gen/shapes/shape.h"

namespace gauntlet::gen {

using Interval = shapes::Interval;

// Every value lies strictly between these, so the sum of two cannot overflow an Int. Arithmetic on
// this page saturates at them.
inline constexpr Int kInfinity = (Int{1} << 126) - 1;
inline constexpr Interval kEverything = {-kInfinity, kInfinity};
inline constexpr Interval kNothing = {1, 0};

enum class End { kLow, kHigh };

inline Int saturated(Int value) { return std::clamp(value, -kInfinity, kInfinity); }
inline Int magnitude(Int value) { return value < 0 ? -value : value; }
Int times(Int a, Int b);
Int power(Int base, Int exponent);  // a negative exponent floors
Int floor_divide(Int a, Int b);
inline Int ceil_divide(Int a, Int b) { return -floor_divide(-a, b); }
int bit_length(Int value);  // of a value from 0

inline Interval point(Int value) { return {value, value}; }
inline Interval at_least(Int value) { return {value, kInfinity}; }
inline Interval at_most(Int value) { return {-kInfinity, value}; }
inline bool is_empty(Interval a) { return a.low > a.high; }
inline bool is_point(Interval a) { return a.low == a.high; }
inline bool same(Interval a, Interval b) { return a.low == b.low && a.high == b.high; }
inline Int size_of(Interval a) { return is_empty(a) ? 0 : saturated(a.high - a.low + 1); }
inline Int end_of(Interval a, End end) { return end == End::kLow ? a.low : a.high; }
inline Int clamped(Int value, Interval a) { return std::clamp(value, a.low, a.high); }

inline Interval overlap(Interval a, Interval b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}
inline Interval hull(Interval a, Interval b) {
  if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

// These take intervals that are not empty, and contain every possible result.
inline Interval negated(Interval a) { return {-a.high, -a.low}; }
inline Interval plus(Interval a, Interval b) {
  return {saturated(a.low + b.low), saturated(a.high + b.high)};
}
inline Interval minus(Interval a, Interval b) { return plus(a, negated(b)); }
Interval times(Interval a, Interval b);
Interval power(Interval base, Interval exponent);
// The x for which x * y can lie in `product`, for some y in `factor`.
Interval other_factor(Interval product, Interval factor);

}  // namespace gauntlet::gen
