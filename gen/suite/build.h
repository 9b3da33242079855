#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::gen {

// Brings inputs and answers up to date: the suite is ready to judge with.
Suite build_suite(const Problem& problem, const SuiteOptions& options, Host& host);

}  // namespace gauntlet::gen
