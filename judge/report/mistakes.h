#pragma once

#include <cstddef>
#include <vector>

#include "judge/results/results.h"

namespace gauntlet::judge {

// Places in Results::submissions.
using Sharers = std::vector<std::size_t>;

// The groups of submissions that fail alike, the largest first: with one compile error, or on the
// same tests with the same outputs, exceptions or near misses. Work that fails like no other is in
// no group, and neither is work that passes nothing and leaves nothing to compare.
std::vector<Sharers> common_mistakes(const Results& results);

// The submissions that pass every test and yet have a counterexample.
Sharers wrongly_accepted(const Results& results);

}  // namespace gauntlet::judge
