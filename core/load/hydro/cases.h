#pragma once

#include "core/problem/problem.h"

namespace gauntlet {
class Cache;
}

namespace gauntlet::hydro {

// The tests, subtasks and limits, from the config or else from the names of the files in `data`.
void read_cases(const Node& config, const fs::path& data, Cache& cache, Problem& problem);

}  // namespace gauntlet::hydro
