#pragma once

#include <cstddef>

#include "core/config/node.h"
#include "gen/steer/steerer.h"

namespace gauntlet::gen {

// Applies a `with`, entry by entry. Where it lists several shapes, `turn` picks one. An entry that
// leaves no feasible value is a UserError that names it and the variable's own line.
void apply_with(Steerer& steerer, const Node& with, std::size_t turn);

// The length of its longest list of shapes; at least 1.
std::size_t count_turns(const Node& with);

}  // namespace gauntlet::gen
