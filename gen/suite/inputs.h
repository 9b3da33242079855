#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite_folder.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::gen {

// Brings the folder's inputs up to date, all or none, and returns how many changed. Each is
// validated first. An answer stays only if its input does.
std::size_t write_inputs(const Problem& problem, SuiteFolder& folder, Host& host);

}  // namespace gauntlet::gen
