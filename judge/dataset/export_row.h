#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// The problem and its suite as one row in our own form. What would change a verdict by its absence
// is a UserError, and what else is left out is noted.
std::string export_row(const Problem& problem, const Suite& suite, Host& host);

}  // namespace gauntlet::judge
