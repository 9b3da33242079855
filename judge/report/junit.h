#pragma once

#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// A testsuite for each submission and a testcase for each test. JE is an error, any other rejection
// a failure. A submission that was not run has the one case "build".
void write_junit(const std::vector<Results>& runs, Output& output);

}  // namespace gauntlet::judge
