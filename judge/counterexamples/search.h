#pragma once

#include <vector>

#include "judge/assignment/plan.h"
#include "judge/report/reports.h"

// What --counterexamples does.
namespace gauntlet::judge {

// Before any work: throws a UserError if no report would show them or no problem can have any, and
// adds a warning to `plan` for each problem that cannot.
void check_counterexamples(Plan& plan, const ReportOptions& reports);

// Looks for a small failing input for every submission in `runs`, the results of `jobs`, that was
// run. No verdict or score changes. Ctrl-C keeps what was found. Uses Workers::for_each().
void add_counterexamples(const std::vector<GradeJob>& jobs, std::vector<Results>& runs, Host& host);

// Tells the teacher how many were found, and which accepted submissions are wrong.
void note_counterexamples(const std::vector<Results>& runs);

}  // namespace gauntlet::judge
