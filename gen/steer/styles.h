#pragma once

#include "gen/sample/steering.h"

namespace gauntlet::gen {

// Gives a random style to each variable that has none. Faults hide behind ties, zeros and extremes,
// which uniform values from a wide range never hit, so often all variables lean the same way.
void vary_styles(Steering& steering, Rng& rng);

}  // namespace gauntlet::gen
