#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gen/shapes/shape.h"

namespace gauntlet::gen::shapes {

struct ArraySpec {
  std::size_t size = 0;
  Interval values;  // not empty
  // Needs at least `size` values. A shape that repeats values then keeps its order and moves the
  // repeats to the nearest free values. A permutation is a distinct array over 1..size.
  bool distinct = false;
};

using ArrayShape = Shape<std::vector<Int>(const ArraySpec&, Rng&)>;

// random, equal, sorted, reversed, organ_pipe, zigzag, few_distinct, extremes, powers_of_two, and
// the killers anti_unordered_map, anti_dict, anti_quicksort (median of three; `sorted` already
// defeats a first or last pivot) and anti_quicksort_middle.
std::span<const ArrayShape> array_shapes();

// Moves repeated values apart, keeping the order of those that differ. They must all fit.
void separate(std::vector<Int>& values, Interval within);

}  // namespace gauntlet::gen::shapes
