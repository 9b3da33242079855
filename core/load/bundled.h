#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {

// The names of the problems that come with Gauntlet, in natural order.
std::vector<std::string> bundled_problems();

fs::path bundled_problem_file(const std::string& name);

}  // namespace gauntlet
