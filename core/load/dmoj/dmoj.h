#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

bool is_dmoj_problem(const fs::path& folder);
Problem load_dmoj(const fs::path& folder, Host& host);

}  // namespace gauntlet
