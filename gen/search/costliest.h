#pragma once

#include "gen/edit/space.h"
#include "gen/search/effort.h"
#include "gen/search/search.h"

namespace gauntlet::gen {

// For `maximize: {time: PROGRAM}` and `{memory: PROGRAM}`. Measurements do not repeat exactly, so
// the finds are saved in the problem's kept folder, and read from there while they exist.
std::vector<Find> find_costliest(const Problem& problem, const Group& group,
                                 const InputSpace& space, const SearchEffort& effort, Host& host);

}  // namespace gauntlet::gen
