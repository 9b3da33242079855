#pragma once

#include "judge/results/results.h"

namespace gauntlet::judge {

// Adds a warning if, on some tests, most submissions give the same output and it is not ours.
void warn_of_consensus(Results& results);

}  // namespace gauntlet::judge
