#pragma once

#include <string>

#include "core/sandbox/run.h"

namespace gauntlet {

// For an error about one of a problem's own programs: how it ended, then the end of its stderr.
std::string describe_failure(const RunResult& run, const Limits& limits);

}  // namespace gauntlet
