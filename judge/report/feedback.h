#pragma once

#include <string>
#include <vector>

#include "core/cli/write_guard.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// Writes NAME.txt into `folder` for each submission: its score, the compiler's words, the tests
// of public groups, and the counterexample of one that was rejected. Of other tests it tells only
// how many passed, as their messages and stderr are a way for a program to pass their input out.
void write_feedback(const std::vector<Results>& runs, const OutputFile& folder, WriteGuard& guard);

// Asks beforehand whether the files of these submissions may be written.
void claim_feedback(const std::vector<std::string>& submissions, const OutputFile& folder,
                    WriteGuard& guard);

}  // namespace gauntlet::judge
