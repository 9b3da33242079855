#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/verify/finding.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// How are the answers spread, and could a program pass without solving anything?
Finding verify_answers(const Problem& problem, const Suite& suite, Host& host);

}  // namespace gauntlet::judge
