#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/verify/finding.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Does the checker accept the answers, and reject empty and damaged output without failing?
Finding verify_checker(const Problem& problem, const Suite& suite, Host& host);

}  // namespace gauntlet::judge
