#pragma once

#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/verify/finding.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Are the inputs valid, do they reach every bound, and is each one different?
std::vector<Finding> verify_inputs(const Problem& problem, const Suite& suite, Host& host);

}  // namespace gauntlet::judge
