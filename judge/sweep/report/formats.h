#pragma once

#include <string>

#include "judge/report/junit.h"
#include "judge/sweep/results.h"

// A sweep's reports, other than JSON.
namespace gauntlet::judge::sweeps {

std::string sweep_text(const SweepResults& results, bool colour);

// For a CI summary: short enough for one whatever the sweep's size.
std::string sweep_markdown(const SweepResults& results);

// A testcase for each cell and for each suite's data.
JunitSuite sweep_junit(const SweepResults& results);

// A row for each cell.
std::string sweep_csv(const SweepResults& results);

std::string sweep_html(const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
