#pragma once

#include <vector>

#include "gen/shapes/arrays.h"

namespace gauntlet::gen::shapes {

// Keys that share one bucket of libstdc++'s std::unordered_map and std::unordered_set.
std::vector<Int> anti_unordered_map(const ArraySpec& spec, Rng& rng);

// Keys that fill the probe sequence of one more key in CPython's dict, then that key many times.
std::vector<Int> anti_dict(const ArraySpec& spec, Rng& rng);

// Orders that make a quicksort's pivot one of the two smallest values, or the largest, every time.
std::vector<Int> anti_median_of_three(const std::vector<Int>& sorted);
std::vector<Int> anti_middle_pivot(std::vector<Int> sorted);

}  // namespace gauntlet::gen::shapes
