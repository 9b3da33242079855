#pragma once

#include "gen/infer/layout.h"

namespace gauntlet::gen::infer {

inline constexpr int kImplausible = 400;

// How unlikely a matched layout is: roughly the length of its description, plus a charge for each
// habit of problem setters that it goes against. It does not fall as steps are added.
int cost_of_steps(const Layout& layout);

// What a step adds to that at least, whatever lines it takes.
int least_cost_of(const Step& step);

// Whether some lines are taken as they come, with no idea of what decides their length.
bool is_vague(const Layout& layout);

// The further cost of a finished layout for what it leaves unexplained.
int cost_of_leftovers(const Layout& layout);

}  // namespace gauntlet::gen::infer
