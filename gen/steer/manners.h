#pragma once

#include "gen/sample/steering.h"

namespace gauntlet::gen {

// Makes the steering varied, and gives a random style to each variable that has none. `scale` is
// about how long its arrays will be. The same seed gives the same kinds of style at any scale.
void vary(Steering& steering, Int scale, std::uint64_t seed);

}  // namespace gauntlet::gen
