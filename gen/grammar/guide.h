#pragma once

#include <vector>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// Has sampling work toward a condition that is about to end `block`, rather than draw the whole
// block again until it holds. This is for quantifiers, and for comparisons of counters that a
// repeat sets. Any other condition, and any form that it does not understand, is left as it is.
void add_guides(Grammar& grammar, Block& block, const Expr& condition);

// Its part for counters.
void add_counter_guides(const Grammar& grammar, Block& block, const Expr& condition);

// The counters that the rows of a repeat set, but for those that a repeat inside them sets too.
std::vector<VarId> counters_set_by(const Block& rows);

}  // namespace gauntlet::gen
