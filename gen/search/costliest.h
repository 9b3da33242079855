#pragma once

#include "gen/edit/space.h"
#include "gen/search/effort.h"
#include "gen/search/search.h"

namespace gauntlet::gen {

// For `maximize: {time: PROGRAM}` and `{memory: PROGRAM}`; see keep_costliest().
std::vector<TestSource> find_costliest(const Problem& problem, const Group& group,
                                       const InputSpace& space, const SearchEffort& effort,
                                       Host& host);

}  // namespace gauntlet::gen
