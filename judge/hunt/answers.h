#pragma once

#include "judge/hunt/arena.h"

// What a reference's answer tells about a problem that states nothing.
namespace gauntlet::judge {

// As "0.5" and "1e-07" are, but not "3.1.4" or "1.".
bool has_decimals(const Case& solved);

// Whether the answer is what programs print where the statement promises that there is one and the
// input has none: nothing, "nan", or a stand-in for infinity that no number of the input is near.
bool looks_given_up(const Case& solved);

}  // namespace gauntlet::judge
