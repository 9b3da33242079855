#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::gen {

// Brings the problem's inputs up to date, making only those whose key changed.
Suite build_inputs(const Problem& problem, const SuiteOptions& options, Host& host);

// Brings inputs and answers up to date: the suite is ready to judge with.
Suite build_suite(const Problem& problem, const SuiteOptions& options, Host& host);

}  // namespace gauntlet::gen
