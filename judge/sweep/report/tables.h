#pragma once

#include <vector>

#include "core/base/terminal.h"
#include "judge/sweep/results.h"

// The tables that several of a sweep's reports show. The first row holds the headings.
namespace gauntlet::judge::sweeps {

using Table = std::vector<std::vector<Cell>>;

Table cell_table(const SweepResults& results);

// Empty without a size axis.
Table growth_table(const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
