#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Runs Problem::rules.self_tests and returns a line for each that fails. Uses Workers::for_each().
std::vector<std::string> failed_self_tests(const Problem& problem, Host& host);

}  // namespace gauntlet::judge
