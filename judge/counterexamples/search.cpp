#include "judge/counterexamples/search.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "judge/counterexamples/class_hunt.h"
#include "judge/report/mistakes.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

// Bounds are not guessed from the tests: a student would be blamed for an input that is not valid,
// and the guess would tell of the hidden ones.
std::optional<std::string> why_no_hunt(const Problem& problem) {
  if (!problem.input) {
    return problem.name +
           " has no description of its input to make new inputs from; write an 'input' in a "
           "problem file, which `gen init FILE --from SAMPLE` drafts";
  }
  if (!problem.solution && problem.checker.needs_answer()) {
    return problem.name +
           " has no reference solution to answer new inputs; name one with 'solution' or "
           "--solution";
  }
  return std::nullopt;
}

}  // namespace

void check_counterexamples(Plan& plan, const ReportOptions& reports) {
  std::vector<std::string> reasons;
  for (const Task& task : plan.assignment.tasks) {
    if (const auto reason = why_no_hunt(task.problem)) {
      reasons.push_back("--counterexamples: " + *reason);
    }
  }
  if (reasons.size() == plan.assignment.tasks.size()) throw UserError(join(reasons, "\n"));
  if (!reports.feedback && !reports.html && !reports.json) {
    throw UserError("--counterexamples needs --feedback, --html or --json to show them in");
  }
  plan.warnings.insert(plan.warnings.end(), reasons.begin(), reasons.end());
}

void add_counterexamples(const std::vector<GradeJob>& jobs, std::vector<Results>& runs,
                         Host& host) {
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (why_no_hunt(*jobs[i].problem) || hunt_class(jobs[i], runs[i], host)) continue;
    runs[i].warnings.emplace_back("Ctrl-C ended the search for counterexamples early");
    return;
  }
}

void note_counterexamples(const std::vector<Results>& runs) {
  for (const Results& results : runs) {
    std::size_t hunted = 0;
    std::size_t found = 0;
    for (const SubmissionResult& row : results.submissions) {
      if (!row.hunted || row.verdict == Verdict::kAC) continue;
      ++hunted;
      if (row.counterexample) ++found;
    }
    if (hunted > 0) {
      note(fmt::format("{}: found a counterexample for {} of {}", results.problem, found,
                       counted(hunted, "rejected program")));
    }
    for (const std::size_t i : wrongly_accepted(results)) {
      const SubmissionResult& row = results.submissions[i];
      const FailingInput& failing = row.counterexample.value();
      note(fmt::format("warning: {} is accepted for {}, but wrong on \"{}\": {}",
                       printable_line(display_name(row.name, row.student)), results.problem,
                       printable_line(trim(failing.input), 60), printable_line(failing.message)));
    }
  }
}

}  // namespace gauntlet::judge
