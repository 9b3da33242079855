#pragma once

#include <vector>

#include "judge/report/reports.h"
#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

// --markdown and --update-baseline; a command adds report_options() too.
std::vector<Option> sweep_report_options();

// Prints the results, unless a report goes to stdout, and writes the reports.
void report_sweep(const SweepResults& results, const ReportOptions& reports);

}  // namespace gauntlet::judge::sweeps
