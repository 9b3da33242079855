#pragma once

#include "gen/expression/expr.h"

namespace gauntlet::gen {

// Interval arithmetic for a total, where `op` is Op::kAdd or, over values from 1, Op::kMultiply.

inline Interval joined(Op op, Interval a, Interval b) {
  return op == Op::kAdd ? plus(a, b) : times(a, b);
}

// The total of `count` parts.
inline Interval repeated(Op op, Interval part, Interval count) {
  return op == Op::kAdd ? times(part, count) : power(part, count);
}

// What is left of `total` for the other parts.
inline Interval remaining(Op op, Interval total, Interval part) {
  if (op != Op::kAdd) return other_factor(total, part);
  const Interval rest = minus(total, part);
  return {total.low == -kInfinity ? total.low : rest.low,
          total.high == kInfinity ? total.high : rest.high};
}

}  // namespace gauntlet::gen
