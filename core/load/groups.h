#pragma once

#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

// Reads a problem file's `tests`, or gives the default group if `tests` is null, and adds the group
// `kept` if the problem has kept finds.
std::vector<Group> read_groups(const Node* tests, const Problem& problem);

}  // namespace gauntlet
