// Intervals flow up an expression to bound its value, and a demand on the value flows back down to
// bound each operand: from a + b <= 10 and b >= 3 follows a <= 7. On points both are exact.
#include "gen/expression/narrow.h"

namespace gauntlet::gen {
namespace {

bool surely_true(Interval a) { return !a.contains(0); }
bool surely_false(Interval a) { return same(a, point(0)); }
Interval truth(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Interval absolute(Interval a) {
  return {std::max({Int{0}, a.low, -a.high}), std::max(-a.low, a.high)};
}

Interval quotients(Interval a, Interval divisor) {
  Interval result = kNothing;
  for (const Interval b : {overlap(divisor, at_least(1)), overlap(divisor, at_most(-1))}) {
    if (is_empty(b)) continue;
    const auto [low, high] =
        std::minmax({floor_divide(a.low, b.low), floor_divide(a.low, b.high),
                     floor_divide(a.high, b.low), floor_divide(a.high, b.high)});
    result = hull(result, {low, high});
  }
  return result;
}

Interval remainders(Interval a, Interval b) {
  if (b.low > 0 && is_point(b) && floor_divide(a.low, b.low) == floor_divide(a.high, b.low)) {
    return {apply(Op::kModulo, a.low, b.low), apply(Op::kModulo, a.high, b.low)};
  }
  if (a.low >= 0 && a.high < b.low) return a;
  return {std::min<Int>(b.low + 1, 0), std::max<Int>(b.high - 1, 0)};
}

Interval combine(Op op, Interval a, Interval b) {
  if ((op == Op::kDivide || op == Op::kModulo) && surely_false(b)) return kNothing;
  if (is_point(a) && is_point(b)) return point(apply(op, a.low, b.low));
  switch (op) {
    case Op::kNegate:
      return negated(a);
    case Op::kNot:
      return truth(surely_false(a), surely_true(a));
    case Op::kAbs:
      return absolute(a);
    case Op::kAdd:
      return plus(a, b);
    case Op::kSubtract:
      return minus(a, b);
    case Op::kMultiply:
      return times(a, b);
    case Op::kDivide:
      return quotients(a, b);
    case Op::kModulo:
      return remainders(a, b);
    case Op::kPower:
      return power(a, b);
    case Op::kLess:
      return truth(a.high < b.low, a.low >= b.high);
    case Op::kAtMost:
      return truth(a.high <= b.low, a.low > b.high);
    case Op::kEqual:
      return truth(false, is_empty(overlap(a, b)));
    case Op::kUnequal:
      return truth(is_empty(overlap(a, b)), false);
    case Op::kMin:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::kMax:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::kGcd:
      return {surely_true(a) || surely_true(b), std::max(absolute(a).high, absolute(b).high)};
    default:
      return kEverything;
  }
}

Interval upward(const Expr& expr, int place, const Box& box);

// Whether an element of a guide is the value that is being chosen, or one after it in its row.
bool is_pending(const Expr& expr, const Term& term, const Box& box) {
  if (box.memory == nullptr || term.b < 0) return false;
  const Interval at = upward(expr, term.a, box);
  return same(at, point(term.number + box.memory->elements[term.variable].size())) &&
         same(at, upward(expr, term.b, box));
}

Interval element_values(const Expr& expr, const Term& term, const Box& box) {
  if (box.memory == nullptr) return term.known;
  if (is_pending(expr, term, box)) return box.of[term.variable];
  const Interval at = upward(expr, term.a, box);
  if (!is_point(at)) return term.known;
  const Int value = element_of(term, at.low, *box.memory);
  return value == kAbsent ? kNothing : point(value);
}

// Every quantifier is a sum: of values, of true cases, or for `all` of false ones. Calls `visit`
// with what each case can add, until that says no. Returns whether the range is known at all.
template <typename Visit>
bool for_each_case(const Expr& expr, const Term& term, const Box& box, const Visit& visit) {
  if (box.memory == nullptr) return false;
  const Interval first = upward(expr, term.a, box);
  const Interval last = upward(expr, term.b, box);
  if (!is_point(first) || !is_point(last) || last.low - first.low > kMostQuantifiedSteps)
    return false;
  for (Int at = first.low; at <= last.low; ++at) {
    box.memory->bound[static_cast<std::size_t>(term.number)] = at;
    box.memory->steps += 4;  // as intervals take longer than values
    const Interval value = upward(expr, term.c, box);
    if (is_empty(value)) continue;
    const Interval adds = term.op == Op::kSum   ? value
                          : term.op == Op::kAll ? truth(surely_false(value), surely_true(value))
                                                : truth(surely_true(value), surely_false(value));
    if (!visit(adds)) break;
  }
  return true;
}

Interval case_total(const Expr& expr, const Term& term, const Box& box) {
  Interval total = point(0);
  const bool known = for_each_case(expr, term, box, [&](Interval adds) {
    total = plus(total, adds);
    return term.op >= Op::kCount || total.low == 0;
  });
  return known ? total : term.op == Op::kSum ? kEverything : at_least(0);
}

Interval quantified_values(const Expr& expr, const Term& term, const Box& box) {
  if (term.op == Op::kBound) {
    return box.memory != nullptr ? point(box.memory->bound[static_cast<std::size_t>(term.number)])
                                 : kEverything;
  }
  const Interval total = case_total(expr, term, box);
  if (term.op >= Op::kCount) return total;
  return term.op == Op::kAny ? truth(total.low > 0, total.high == 0)
                             : truth(total.high == 0, total.low > 0);
}

Interval upward(const Expr& expr, int place, const Box& box) {
  const Term& term = expr.terms[place];
  if (term.op == Op::kConstant) return point(term.number);
  if (term.op == Op::kVariable) return box.of[term.variable];
  if (term.op == Op::kRunning) return box.running_known ? box.of[term.variable] : kEverything;
  if (term.op == Op::kElement) return element_values(expr, term, box);
  if (term.op < Op::kNegate) return quantified_values(expr, term, box);
  const Interval a = upward(expr, term.a, box);
  if (is_empty(a)) return kNothing;
  const Interval b = term.b < 0 ? point(0) : upward(expr, term.b, box);
  if (term.op == Op::kIf) {
    return hull(surely_false(a) ? kNothing : b,
                surely_true(a) ? kNothing : upward(expr, term.c, box));
  }
  // These may never evaluate their second operand, so it does no harm if that has no value.
  if (term.op == Op::kAnd) {
    return truth(surely_true(a) && surely_true(b), surely_false(a) || surely_false(b));
  }
  if (term.op == Op::kOr) {
    return truth(surely_true(a) || surely_true(b), surely_false(a) && surely_false(b));
  }
  return is_empty(b) ? kNothing : combine(term.op, a, b);
}

// `a` without `other`, if that is a point at one of its ends.
Interval apart_from(Interval a, Interval other) {
  if (!is_point(other)) return a;
  return {a.low + (a.low == other.low), a.high - (a.high == other.low)};
}

class Narrower {
 public:
  Narrower(const Expr& expr, Box& box) : expr_(expr), box_(box) {}

  bool demand(int place, bool wanted) {
    return down(place, wanted ? apart_from(upward(expr_, place, box_), point(0)) : point(0));
  }

  bool down(int place, Interval target) {
    const Term& term = expr_.terms[place];
    if (term.op == Op::kVariable) return box_.limit(term.variable, target);
    const Interval now = upward(expr_, place, box_);
    target = overlap(target, now);
    if (is_empty(target)) return false;
    if (same(target, now)) return true;
    if (term.op == Op::kElement && is_pending(expr_, term, box_))
      return box_.limit(term.variable, target);
    if (is_quantifier(term.op)) return cases(term, target);
    if (term.op < Op::kNegate) return true;
    const Interval a = upward(expr_, term.a, box_);
    const Interval b = term.b < 0 ? point(0) : upward(expr_, term.b, box_);
    return operands(term, target, a, b);
  }

 private:
  bool both(const Term& term, Interval a, Interval b) { return down(term.a, a) && down(term.b, b); }

  // Each case must add what the others leave.
  bool cases(const Term& term, Interval target) {
    if (term.op < Op::kCount)
      target = surely_true(target) == (term.op == Op::kAny) ? at_least(1) : point(0);
    const Interval total =
        term.op < Op::kCount && is_point(target) ? at_least(0) : case_total(expr_, term, box_);
    bool possible = true;
    for_each_case(expr_, term, box_, [&](Interval adds) {
      const Interval own = overlap(adds, minus(target, {saturated(total.low - adds.low),
                                                        saturated(total.high - adds.high)}));
      if (same(own, adds)) return true;
      possible = !is_empty(own) &&
                 (term.op == Op::kSum ? down(term.c, own)
                                      : demand(term.c, (own.low == 1) != (term.op == Op::kAll)));
      return possible;
    });
    return possible;
  }

  // Demands x + gap <= y.
  bool ordered(int first, Interval x, int second, Interval y, Int gap) {
    return down(first, at_most(y.high - gap)) && down(second, at_least(x.low + gap));
  }

  bool operands(const Term& term, Interval target, Interval a, Interval b) {
    const bool wanted = surely_true(target);
    switch (term.op) {
      case Op::kNegate:
        return down(term.a, negated(target));
      case Op::kNot:
        return demand(term.a, !wanted);
      case Op::kAbs:
        return down(term.a, hull(overlap(a, target), overlap(a, negated(target))));
      case Op::kAdd:
        return both(term, minus(target, b), minus(target, a));
      case Op::kSubtract:
        return both(term, plus(target, b), minus(a, target));
      case Op::kMultiply:
        return both(term, other_factor(target, b), other_factor(target, a));
      case Op::kDivide:
        return b.low <= 0 || both(term, plus(times(target, b), {0, b.high - 1}),
                                  target.low > 0 ? at_most(a.high / target.low) : b);
      case Op::kModulo:
        return !is_point(target) || !is_point(b) || b.low <= 0 ||
               down(term.a, {a.low + apply(Op::kModulo, target.low - a.low, b.low),
                             a.high - apply(Op::kModulo, a.high - target.low, b.low)});
      case Op::kPower:
        return a.low < 2 || b.low < 0 || down(term.b, exponents(target, a, b));
      case Op::kLess:
      case Op::kAtMost: {
        const Int gap = (term.op == Op::kLess) == wanted ? 1 : 0;
        return wanted ? ordered(term.a, a, term.b, b, gap) : ordered(term.b, b, term.a, a, gap);
      }
      case Op::kEqual:
      case Op::kUnequal:
        return (term.op == Op::kEqual) == wanted ? both(term, b, a)
                                                 : both(term, apart_from(a, b), apart_from(b, a));
      case Op::kAnd:
      case Op::kOr: {
        if ((term.op == Op::kAnd) == wanted)
          return demand(term.a, wanted) && demand(term.b, wanted);
        const auto fails = wanted ? surely_false : surely_true;
        return (!fails(a) || demand(term.b, wanted)) && (!fails(b) || demand(term.a, wanted));
      }
      case Op::kMin:
        return both(term, b.low > target.high ? target : at_least(target.low),
                    a.low > target.high ? target : at_least(target.low));
      case Op::kMax:
        return both(term, b.high < target.low ? target : at_most(target.high),
                    a.high < target.low ? target : at_most(target.high));
      case Op::kIf:
        if (surely_false(a) || is_empty(overlap(b, target))) {
          return demand(term.a, false) && down(term.c, target);
        }
        if (surely_true(a) || is_empty(overlap(upward(expr_, term.c, box_), target))) {
          return demand(term.a, true) && down(term.b, target);
        }
        return true;
      default:
        return true;
    }
  }

  static Interval exponents(Interval target, Interval base, Interval exponent) {
    exponent.high = std::min<Int>(exponent.high, bit_length(target.high));
    while (!is_empty(exponent) && power(base.low, exponent.high) > target.high) --exponent.high;
    while (!is_empty(exponent) && power(base.high, exponent.low) < target.low) ++exponent.low;
    return exponent;
  }

  const Expr& expr_;
  Box& box_;
};

}  // namespace

bool same(const Box& a, const Box& b) {
  return std::ranges::equal(a.of, b.of, [](Interval x, Interval y) {
    return same(x, y) || (is_empty(x) && is_empty(y));
  });
}

Interval possible_values(const Expr& expr, const Box& box) {
  return upward(expr, expr.root(), box);
}

bool narrow(const Expr& expr, Interval target, Box& box) {
  return Narrower(expr, box).down(expr.root(), target);
}

bool narrow_to_true(const Expr& expr, Box& box) {
  return Narrower(expr, box).demand(expr.root(), true);
}

}  // namespace gauntlet::gen
