#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// If the problem states no time limit, derives one by grading its own submissions, says so on
// stderr, and clears Problem::rules.derive_time. Otherwise does nothing. Uses Workers::for_each().
void settle_time_limit(Problem& problem, const Suite& suite, Host& host);

}  // namespace gauntlet::judge
