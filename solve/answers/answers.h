#pragma once

#include "core/problem/problem.h"
#include "core/suite/suite_folder.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::solve {

// The tests that the folder's manifest lists, with the digests that it records.
Suite recorded_suite(const Problem& problem, const SuiteFolder& folder);

// Brings the answers up to date and returns how many it had to work out. A reference that fails, or
// disagrees with a supplied answer, is a UserError that names the test; that test is left with no
// answer of ours, and those that did succeed keep theirs.
std::size_t write_answers(const Problem& problem, SuiteFolder& folder, Host& host);

}  // namespace gauntlet::solve
