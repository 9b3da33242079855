#pragma once

#include <vector>

#include "gen/steer/suite.h"

namespace gauntlet::gen {

// The most values that one variable can have in an input within the box.
Int bulk_of(const Grammar& grammar, const Box& box);

// The scale of the default suite's middling tests: some thousands of values, and well below the
// largest, so that they cost little even where the time grows with the cube of a size.
Int middle_scale(const Steering& base);

// The steering with each size bound to `scale`, where that is feasible.
Steerer within_scale(Steering base, Int scale);

// With every size as large as it can be.
Steering largest_layout(const Steerer& base);

// Large tests whose rows follow a plan, which is what makes a program of amortised cost slow.
// Their steerings are to be made varied.
std::vector<NamedSteering> structure_tests(const Steerer& base);

// Shapes run from the first vertex to the last, so that is where a lone source and target go.
void aim_at_ends(Steering& steering);

// The styles that may drive an answer to its extreme, the likeliest first; none for a size.
std::vector<Style> extreme_styles(const Steering& layout, VarId id);

}  // namespace gauntlet::gen
