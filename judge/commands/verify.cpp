#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/run/preparing.h"
#include "gen/suite/build.h"
#include "gen/validation/validation.h"
#include "judge/grade/grade.h"
#include "judge/grade/time_limit.h"
#include "judge/mutants/mutants.h"
#include "judge/report/reports.h"
#include "judge/score/expectations.h"
#include "judge/score/self_tests.h"
#include "judge/verify/answers.h"
#include "judge/verify/checker.h"
#include "judge/verify/inputs.h"
#include "judge/verify/submissions.h"
#include "judge/verify/timing.h"

namespace gauntlet::judge {
namespace {

using Level = Finding::Level;

void add_package_findings(const Problem& problem, Host& host, std::vector<Finding>& findings) {
  if (const std::size_t count = problem.rules.self_tests.size(); count > 0) {
    const std::vector<std::string> failed = failed_self_tests(problem, host);
    findings.push_back({failed.empty() ? Level::kOk : Level::kFailure, "self-tests",
                        fmt::format("{} run, {} failed", count, failed.size()), failed});
  }
  if (!problem.rules.notes.empty()) {
    findings.push_back(
        {Level::kSkipped, "package", "some parts are not used", problem.rules.notes});
  }
}

// What is expected of a submission may hang on the tests that --fail-fast skipped.
void finish_doubtful(const Problem& problem, const Suite& suite, Results& results, Host& host) {
  const std::vector<Submission> all = known_submissions(problem);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Expectation& expectation = problem.submissions[i].expectation;
    SubmissionResult& result = results.submissions[i];
    const bool was_cut = std::ranges::count(result.tests, Verdict::kSkip, &TestResult::verdict) > 0;
    if (!was_cut || expectation.must_pass() ||
        !unmet_expectation(problem, expectation, results, result))
      continue;
    result = grade({{&problem, &suite, {all[i]}}}, {}, host)[0].submissions[0];
  }
}

ExitStatus conclude(const std::vector<Finding>& findings, bool strict, std::FILE* stream) {
  const auto count = [&](Level level) -> std::size_t {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return finding.level == level; });
  };
  const bool ready = count(Level::kFailure) == 0 && (!strict || count(Level::kWarning) == 0);
  const bool has_gaps = std::ranges::any_of(findings, &Finding::is_gap);
  fmt::print(stream, "\n{}: {}, {}\n",
             !ready     ? "Not ready to ship"
             : has_gaps ? "Sound, but its tests have gaps"
                        : "Ready to ship",
             counted(count(Level::kFailure), "failure"),
             counted(count(Level::kWarning), "warning"));
  return ready ? ExitStatus::kOk : ExitStatus::kFinding;
}

ExitStatus run_verify(const Arguments& arguments) {
  const ReportOptions reports = read_report_options(arguments);
  std::FILE* const stream = reports.uses_stdout() ? stderr : stdout;
  const bool colour = use_colour(stream);
  Host host(read_host_options(arguments));
  Problem problem = load_problem(arguments, host);
  build_ahead(problem, host);
  Suite suite;
  try {
    suite = gen::build_suite(problem, read_suite_options(arguments), host);
  } catch (const gen::InvalidInput& error) {
    const std::vector<Finding> findings = {
        {Level::kFailure, "inputs", "one is not valid", {error.what()}}};
    fmt::print(stream, "{}", format_findings(findings, colour));
    write_reports(
        {{.problem = problem.name,
          .limits = problem.limits,
          .submissions = {{.name = "inputs", .verdict = Verdict::kJE, .message = error.what()}}}},
        reports);
    return conclude(findings, false, stream);
  }
  settle_time_limit(problem, suite, host);

  std::vector<Results> runs = grade({{&problem, &suite, known_submissions(problem)}},
                                    {.fail_fast = arguments.has("fail-fast")}, host);
  Results& results = runs[0];
  if (arguments.has("fail-fast")) finish_doubtful(problem, suite, results, host);
  results.warnings.clear();  // Programs that are wrong on purpose often agree.
  std::vector<Finding> findings = verify_inputs(problem, suite, host);
  problem.one_answer |= arguments.has("one-answer");
  findings.push_back(verify_answers(problem, suite, host));
  findings.push_back(verify_checker(problem, suite, host));
  add_package_findings(problem, host, findings);
  findings.push_back(verify_expectations(problem, results));
  if (!arguments.has("fail-fast")) findings.push_back(verify_catches(problem, results));
  findings.push_back(verify_time_limit(problem, suite, results, host));

  fmt::print(stream, "{}: {}\n\n", printable_line(problem.name),
             counted(suite.tests.size(), "test"));
  if (!problem.submissions.empty())
    fmt::print(stream, "{}\n", format_submissions(problem, results, colour));
  fmt::print(stream, "{}", format_findings(findings, colour));
  std::fflush(stream);
  write_reports(runs, reports);
  if (arguments.has("mutants")) {
    fmt::print(stream, "\n{}", format_mutant_report(try_mutants(problem, suite, host), colour));
  }
  const ExitStatus status = conclude(findings, arguments.has("strict"), stream);
  if (status == ExitStatus::kOk) return status;
  std::erase_if(results.submissions,
                [](const SubmissionResult& row) { return row.lacks_toolchain; });
  return std::max(status, exit_status(runs));
}

}  // namespace

Command verify_command() {
  Command command{
      .name = "verify",
      .operands = "PROBLEM",
      .summary = "is the problem sound, and how strong are its tests?",
      .details =
          "Checks that the inputs are valid, reach every bound and differ from each other; that "
          "no constant output passes; that the "
          "checker rejects empty and damaged output; and that each of the problem's own "
          "submissions "
          "gets the verdict that its folder names. Shows which tests catch which programs, and "
          "suggests a time limit.",
      .examples = {"judge verify sums.yaml", "judge verify puyo --mutants",
                   "judge verify package.zip"},
      .options = {{"mutants", "", "plant single faults in a right program, and count those caught"},
                  {"fail-fast", "", "skip a submission's tests after its first failure"},
                  {"one-answer", "", "it is meant that a constant output or an echo passes"},
                  {"strict", "", "let warnings fail the problem too"}},
      .run = run_verify};
  command.add(suite_options());
  command.add(problem_options());
  command.add(report_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
