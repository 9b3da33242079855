#pragma once

#include <vector>

#include "core/base/terminal.h"
#include "judge/sweep/coverage.h"
#include "judge/sweep/results.h"

// The tables that several of a sweep's reports show. The first row holds the headings.
namespace gauntlet::judge::sweeps {

using Table = std::vector<std::vector<Cell>>;

Table cell_table(const SweepResults& results);

// The files that no program checks come first, and those outside the sweep's folder last.
Table library_table(const Coverage& coverage);

// Empty without a size axis.
Table growth_table(const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
