#pragma once

#include <vector>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// Adds a `require` at the end of the innermost of the `open` blocks, where `scope` is the last
// visible variable. Each part between its `and`s goes where it can be met soonest: onto the last
// variable that it names, into a Cap, or else into a step of its own. In a group's `require`, a
// name means every variable of that name.
void add_require(Grammar& grammar, const std::vector<Block*>& open, VarId scope, const Node& node,
                 bool of_group);

}  // namespace gauntlet::gen
