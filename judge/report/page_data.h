#pragma once

#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// The <script id="data"> from which the page's scripts draw heat maps and build a submission's
// details. It holds all that grows with tests or with code, and each different text once.
void write_page_data(const std::vector<Results>& runs, Output& output);

}  // namespace gauntlet::judge
