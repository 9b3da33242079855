#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/cli/common_options.h"
#include "core/run/building.h"
#include "gen/suite/build.h"
#include "judge/grade/time_limit.h"

namespace gauntlet::judge {
namespace {

std::vector<Test> chosen_tests(const Suite& suite, const Arguments& arguments) {
  if (arguments.operands.size() < 3) return suite.tests;
  const std::string& wanted = arguments.operands[2];
  std::vector<std::string> names;
  for (const Test& test : suite.tests) {
    if (test.name == wanted) return {test};
    names.push_back(test.name);
  }
  throw UserError(fmt::format("there is no test '{}'{}", wanted, suggestion(wanted, names)));
}

ExitStatus run_transcript(const Arguments& arguments) {
  Host host(read_host_options(arguments));
  Problem problem = load_problem(arguments, host);
  if (!problem.checker.interactive()) {
    throw UserError(problem.origin.string() + " is neither interactive nor multi-pass");
  }
  const fs::path file = arguments.operands[1];
  if (!fs::exists(file)) throw UserError("there is no submission " + file.string());
  const Suite suite = gen::build_suite(problem, read_suite_options(arguments), host);
  const std::vector<Test> tests = chosen_tests(suite, arguments);
  settle_time_limit(problem, suite, host);

  Worker& worker = host.workers.first();
  const Build build = build_submission(problem, {.path = file}, host.toolchains, worker);
  if (build.status != Build::Status::kReady) {
    fmt::print(stderr, "{}\n", printable(trim(build.message)));
    return build.status == Build::Status::kRejected ? ExitStatus::kFinding : ExitStatus::kFailure;
  }
  const Examiner examiner(problem, host);
  for (const Test& test : tests) {
    Evidence evidence;
    const Outcome outcome = examiner.examine(worker, build.program, test,
                                             build.program.effective(problem.limits), &evidence);
    if (outcome.verdict == Verdict::kAC && &test != &tests.back()) continue;
    fmt::print("{}", printable(evidence.transcript));
    note(fmt::format("{}: {} {}", test.name, to_string(outcome.verdict), outcome.message));
    if (outcome.verdict == Verdict::kJE) return ExitStatus::kBadInput;
    if (outcome.verdict != Verdict::kAC) return ExitStatus::kFinding;
  }
  return ExitStatus::kOk;
}

}  // namespace

Command transcript_command() {
  Command command{
      .name = "transcript",
      .operands = "PROBLEM SUBMISSION [TEST]",
      .summary = "show an interactive or multi-pass run",
      .details =
          "Prints what the submission was sent, after <, and what it wrote, after >. A line "
          "of --- stands between passes. Without TEST, it shows the first test that fails, "
          "or else the last.",
      .examples = {"judge transcript guess/ mine.py", "judge transcript guess/ mine.py secret/03"},
      .run = run_transcript};
  command.add(problem_options());
  command.add(suite_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
