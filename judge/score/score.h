#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/results/results.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Fills in the maximum scores, and each submission's verdict, score and groups from its tests.
// A submission that arrives with a `message` was not run: it keeps its verdict and scores 0, or
// nothing if that is JE. May run a package's grader, so call it outside Workers::for_each().
void score(const Problem& problem, const Suite& suite, Results& results, Host& host);

}  // namespace gauntlet::judge
