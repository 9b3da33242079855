#pragma once

#include <cstddef>
#include <vector>

#include "gen/expression/interval.h"

namespace gauntlet::gen {

// A set for checking that values are distinct: a bitmap if about `expected` of them fill their
// range well, otherwise a hash table that grows with what it holds.
class IntSet {
 public:
  IntSet(Interval range, Int expected);

  // False if it was there. The value must lie in the range.
  bool insert(Int value);
  bool contains(Int value) const;

 private:
  std::size_t slot_of(Int offset) const;

  Int low_;
  std::vector<bool> bits_;
  std::vector<Int> slots_;  // offset + 1, or 0 if free
  std::size_t count_ = 0;
};

}  // namespace gauntlet::gen
