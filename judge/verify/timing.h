#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/results/results.h"
#include "judge/verify/finding.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Suggests a time limit, with its margins to the slowest accepted and the fastest too slow of the
// problem's own submissions, whose `results` these are. Runs the too slow ones again with more
// time.
Finding verify_time_limit(const Problem& problem, const Suite& suite, const Results& results,
                          Host& host);

}  // namespace gauntlet::judge
