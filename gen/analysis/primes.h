#pragma once

#include <vector>

#include "gen/expression/interval.h"

namespace gauntlet::gen {

inline constexpr Int kMostPrime = (Int{1} << 64) - 1;

// Exact up to kMostPrime, and false beyond.
bool is_prime(Int value);
// From the first prime in the range to the last.
Interval prime_span(Interval range);
// Takes time and bits in proportion to the range's size.
std::vector<Int> primes_in(Interval range);

}  // namespace gauntlet::gen
