#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// A problem that Hydro exported, or its test data alone with a config.yaml.
bool is_hydro_problem(const fs::path& folder);
Problem load_hydro(const fs::path& folder, Host& host);

}  // namespace gauntlet
