#pragma once

#include "core/problem/problem.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::tps {

// The tests, subtasks and validators of a task as its authors keep it, and of one that is exported.
void read_tests(Problem& problem, Host& host);
void read_exported_tests(Problem& problem);

void read_solutions(Problem& problem, Host& host);

Node load_json(const fs::path& file);

}  // namespace gauntlet::tps
