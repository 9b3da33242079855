#pragma once

#include <vector>

#include "judge/intake/hand_in.h"

namespace gauntlet::judge {

// Equal names take on as much of their origins, one for each hand-in, as tells them apart.
void settle_names(std::vector<HandIn>& hand_ins, std::vector<fs::path> origins);

// Adds " (2)", " (3)", ... to names that an earlier hand-in has.
void number_equal_names(std::vector<HandIn>& hand_ins);

}  // namespace gauntlet::judge
