#pragma once

#include <vector>

#include "judge/results/results.h"

namespace gauntlet::judge {

// Writes NAME.txt into `folder` for each submission: its score, the compiler's words, and the tests
// of public groups. Of other tests it tells only how many passed, as their messages and stderr are
// a way for a program to pass their input out.
void write_feedback(const std::vector<Results>& runs, const fs::path& folder);

}  // namespace gauntlet::judge
