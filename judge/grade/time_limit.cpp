#include "judge/grade/time_limit.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "judge/grade/grade.h"

namespace gauntlet::judge {
namespace {

// What the submissions get while their times are taken.
constexpr std::chrono::seconds kCeiling{60};

struct Run {
  Duration cpu{};  // in a language with no time factor
  std::string where;
};

bool must_fit(const Expectation& expectation, const std::string& test) {
  return std::any_of(expectation.requirements.begin(), expectation.requirements.end(),
                     [&](const Requirement& requirement) {
                       return requirement.bounds_time_below &&
                              (requirement.tests.empty() || glob_covers(requirement.tests, test));
                     });
}

// The slowest of the runs that must fit in the limit; nothing if none could be made.
std::optional<Run> slowest_run(Problem problem, const Suite& suite, Host& host) {
  problem.limits.time = kCeiling;
  std::optional<Run> slowest;
  const std::vector<Submission> submissions = known_submissions(problem);
  // A submission that is too slow elsewhere runs only on the tests that it must solve.
  problem.scoring = {};
  std::vector<Suite> suites(submissions.size(), Suite{.folder = suite.folder, .seed = suite.seed});
  std::vector<GradeJob> jobs;
  std::set<std::string> must_pass;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    if (problem.submissions[i].expectation.must_pass()) must_pass.insert(submissions[i].name);
    std::copy_if(
        suite.tests.begin(), suite.tests.end(), std::back_inserter(suites[i].tests),
        [&](const Test& test) { return must_fit(problem.submissions[i].expectation, test.name); });
    if (!suites[i].tests.empty()) jobs.push_back({&problem, &suites[i], {submissions[i]}});
  }
  std::vector<std::string> failing;
  for (const Results& results : grade(jobs, {}, host)) {
    const SubmissionResult& submission = results.submissions.front();
    if (submission.verdict == Verdict::kJE || submission.verdict == Verdict::kCE ||
        (submission.verdict == Verdict::kRE && must_pass.contains(submission.name))) {
      failing.push_back(submission.name);
    }
    for (std::size_t i = 0; i < results.tests.size(); ++i) {
      const TestResult& test = submission.tests[i];
      if (test.verdict == Verdict::kSkip) continue;
      const std::string where = submission.name + " on " + results.tests[i].name;
      if (test.verdict == Verdict::kTLE) {
        throw UserError(
            fmt::format("cannot derive the time limit: {} takes more than {}; give "
                        "one with --time",
                        where, to_string(Duration(kCeiling))));
      }
      const Duration cpu =
          scaled(test.cpu, to_seconds(kCeiling) / to_seconds(submission.limits.time));
      if (!slowest || cpu > slowest->cpu) slowest = Run{cpu, where};
    }
  }
  if (!failing.empty()) {
    note("warning: the time limit does not allow for what fails to run here: " +
         join(failing, ", "));
  }
  return slowest;
}

}  // namespace

void settle_time_limit(Problem& problem, const Suite& suite, Host& host) {
  if (!problem.rules.derive_time) return;
  const TimeRule rule = *problem.rules.derive_time;
  const std::optional<Run> slowest = slowest_run(problem, suite, host);
  if (!slowest) {
    throw UserError(Position{problem.origin.string()},
                    "the package states no time limit, and has no accepted submission that runs "
                    "here to derive one from; give one with --time");
  }
  const Duration least = scaled(slowest->cpu, rule.factor);
  const auto steps = (least + rule.resolution - Duration(1)) / rule.resolution;
  problem.limits.time = std::max<std::int64_t>(steps, 1) * rule.resolution;
  problem.rules.derive_time.reset();
  note(fmt::format("time limit {}: {} times the {} of {}, rounded up",
                   to_string(problem.limits.time), rule.factor, to_string(slowest->cpu),
                   slowest->where));
}

}  // namespace gauntlet::judge
