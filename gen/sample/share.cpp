#include "gen/sample/share.h"

#include "gen/analysis/totals.h"

namespace gauntlet::gen {

Share::Share(const Cap& cap, Interval target, Interval unit, Int rows, Split split, Rng& rng)
    : op_(cap.feed.op),
      certain_(cap.certain),
      target_(target),
      unit_(unit),
      rows_(rows),
      split_(split),
      huge_row_(split == Split::kOne ? rng.between(0, rows - 1) : 0) {}

Int Share::part(Int row, Int spare, Rng& rng) const {
  const Int left = rows_ - row;
  if (split_ == Split::kOne) return row >= huge_row_ ? spare : 0;
  if (split_ == Split::kEven || left == 1) return spare / left;
  return rng.between(0, ceil_divide(spare, left) * 2);
}

Interval Share::after(Int row, Int total, bool fairly, Rng& rng) const {
  if (!certain_ && !fairly) return target_;
  // A total that only grows, and only had to reach so much, asks no more.
  if (op_ == Op::kAdd && unit_.low >= 0 && total >= target_.low && target_.high == kInfinity)
    return target_;
  const Interval left = remaining(op_, target_, point(total));
  const Interval later = repeated(op_, unit_, point(rows_ - row - 1));
  Interval own = overlap(remaining(op_, left, later), unit_);
  // Rows that may add nothing have been counted as if each added its least.
  if (is_empty(own) && !certain_) own = point(unit_.low);
  if (is_empty(own)) return kNothing;
  if (fairly && left.high < kInfinity) {
    const Interval least = point(repeated(op_, unit_, point(rows_ - row)).low);
    const Int spare = std::max<Int>(remaining(op_, left, least).high, 0);
    const Int most = op_ == Op::kAdd
                         ? saturated(unit_.low + saturated(part(row, spare, rng)))
                         : times(unit_.low, power(2, part(row, bit_length(spare), rng)));
    own.high = clamped(most, own);
    if (is_point(target_)) own.low = own.high;
  }
  const Interval reached = joined(op_, point(total), own);
  return certain_ ? reached : at_most(std::min(reached.high, target_.high));
}

}  // namespace gauntlet::gen
