#pragma once

#include <vector>

#include "judge/report/reports.h"
#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

// --update-baseline and --accept-failures
std::vector<Option> baseline_options();
bool accepts_failures(const Arguments& arguments);

// Takes the results into `baseline`, if that is given; prints them, unless a report goes to stdout;
// and writes the reports. One of these that fails does not keep the others from being done.
void report_sweep(SweepResults& results, const OutputFile& baseline, const ReportOptions& reports);

}  // namespace gauntlet::judge::sweeps
