#pragma once

#include <cstddef>

#include "gen/sample/steering.h"

namespace gauntlet::gen {

// Splits what a cap leaves among the rows of one repeat, or the elements of one array, as they
// come. Each gets its least, and a part of what is to spare; what it does not use goes to the later
// ones.
class Share {
 public:
  // The total must end up in `target`, and each of `rows` adds something in `unit`.
  Share(const Cap& cap, Interval target, Interval unit, Int rows, Split split, Rng& rng);

  // Where the total may be after `row`, given where it is before. With `fairly` that is the row's
  // own part; otherwise anything that leaves the later rows possible.
  Interval after(Int row, Int total, bool fairly, Rng& rng) const;

 private:
  Int part(Int row, Int spare, Rng& rng) const;

  Op op_;
  bool certain_;
  Interval target_;
  Interval unit_;
  Int rows_;
  Split split_;
  Int huge_row_;
};

}  // namespace gauntlet::gen
