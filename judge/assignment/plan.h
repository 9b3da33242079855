#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/suite/suite.h"
#include "judge/assignment/assignment.h"
#include "judge/grade/grade.h"
#include "judge/intake/batch.h"
#include "judge/intake/program.h"

// The steps of `judge PROBLEM SUBMISSION...`: make_plan(), prepare_jobs(), grade(), finish_runs().
namespace gauntlet::judge {

struct IntakeOptions {
  BatchOptions batch;
  fs::path roster;     // empty for none
  fs::path overrides;  // instead of the assignment's
  std::vector<fs::path> includes;
  std::string language;  // empty to go by the extensions
};

// Who is graded on what, with which files. The files last as long as the Host.
struct Plan {
  Assignment assignment;
  std::vector<std::vector<Choice>> choices;  // by task, then by hand-in
  std::map<std::string, Terms> terms;        // by hand-in
  std::vector<std::string> warnings;
  std::vector<Suite> suites;  // by task, once the jobs are prepared
};

// Reads the submissions and builds nothing. The same files give the same plan on any machine.
Plan make_plan(Assignment assignment, const std::vector<fs::path>& submissions,
               const IntakeOptions& options, Host& host);

// The plan as a table, for --dry-run.
std::string describe_plan(const Plan& plan, bool colour);

// Brings suites and time limits up to date. The jobs, one for each task, point into `plan`.
std::vector<GradeJob> prepare_jobs(Plan& plan, const SuiteOptions& options, Host& host);

// Scales and adjusts the scores of `runs`, one for each task, and adds the plan's warnings.
void finish_runs(const Plan& plan, std::vector<Results>& runs);

}  // namespace gauntlet::judge
