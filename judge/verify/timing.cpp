#include "judge/verify/timing.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/run/building.h"

namespace gauntlet::judge {
namespace {

constexpr double kAcceptedMargin = 2;
constexpr double kSlowMargin = 1.5;
constexpr std::size_t kMostRetried = 5;

// A program's slowest run, in the problem's own time: without its language's factor.
struct Slowest {
  std::string name;
  Duration time{};
  bool at_least = false;  // it was stopped
};

Duration unscaled(Duration time, const Results& results, const SubmissionResult& submission) {
  return scaled(time, to_seconds(results.limits.time) / to_seconds(submission.limits.time));
}

Duration rounded_up(Duration time) {
  using std::chrono::milliseconds;
  const Duration step = time <= milliseconds(500)    ? milliseconds(100)
                        : time <= milliseconds(3000) ? milliseconds(500)
                                                     : milliseconds(1000);
  return step * std::max<Duration::rep>(1, (time + step - Duration(1)) / step);
}

Slowest run_longer(const Problem& problem, const Suite& suite, const Examiner& examiner,
                   const Source& source, const SubmissionResult& submission, Host& host,
                   Worker& worker) {
  const Program program = build_submission(problem, source, host.toolchains, worker).program;
  Limits limits = submission.limits;
  limits.time = scaled(limits.time, kSlowMargin);
  Slowest slowest{submission.name};
  std::size_t retried = 0;
  // Later tests tend to be the larger ones.
  for (std::size_t test = suite.tests.size(); test-- > 0 && !slowest.at_least;) {
    if (submission.tests[test].verdict != Verdict::kTLE || ++retried > kMostRetried) continue;
    const Outcome outcome = examiner.examine(worker, program, suite.tests[test], limits);
    slowest.at_least = outcome.verdict == Verdict::kTLE;
    slowest.time = std::max(slowest.time, slowest.at_least ? limits.time : outcome.cpu);
  }
  return slowest;
}

}  // namespace

Finding verify_time_limit(const Problem& problem, const Suite& suite, const Results& results,
                          Host& host) {
  std::optional<Slowest> accepted;
  std::vector<std::size_t> too_slow;
  for (std::size_t i = 0; i < problem.submissions.size(); ++i) {
    const SubmissionResult& submission = results.submissions[i];
    if (!problem.submissions[i].expectation.must_pass()) {
      if (submission.verdict == Verdict::kTLE) too_slow.push_back(i);
      continue;
    }
    for (const TestResult& test : submission.tests) {
      const Duration time = unscaled(test.cpu, results, submission);
      if (test.verdict != Verdict::kSkip && (!accepted || time > accepted->time)) {
        accepted = {submission.name, time, test.verdict == Verdict::kTLE};
      }
    }
  }
  if (!accepted)
    return {Finding::Level::kSkipped, "time limit", "there is no accepted submission to time"};

  std::vector<Slowest> slow(too_slow.size());
  const Examiner examiner(problem, host);
  host.workers.for_each(slow.size(), [&](std::size_t i, Worker& worker) {
    const SubmissionResult& submission = results.submissions[too_slow[i]];
    slow[i] = run_longer(problem, suite, examiner, problem.submissions[too_slow[i]].source,
                         submission, host, worker);
    slow[i].time = unscaled(slow[i].time, results, submission);
  });

  const Duration limit = results.limits.time;
  const Duration suggested = rounded_up(scaled(accepted->time, kAcceptedMargin));
  Finding finding{
      .subject = "time limit",
      .summary = fmt::format("{} now; the suggested time limit is {}{}", to_string(limit),
                             accepted->at_least ? "over " : "", to_string(suggested))};
  const auto margin = [](Duration high, Duration low) {
    return to_seconds(high) / to_seconds(std::max(low, Duration(1)));
  };
  finding.details.push_back(
      fmt::format("slowest accepted: {} at {}, a margin of {:.1f}x now and {:.1f}x as suggested",
                  accepted->name, to_string(accepted->time), margin(limit, accepted->time),
                  margin(suggested, accepted->time)));
  if (margin(limit, accepted->time) < kAcceptedMargin) finding.level = Finding::Level::kWarning;
  const auto fastest = std::min_element(
      slow.begin(), slow.end(), [](const Slowest& a, const Slowest& b) { return a.time < b.time; });
  if (fastest != slow.end()) {
    const char* over = fastest->at_least ? "over " : "";
    finding.details.push_back(fmt::format(
        "fastest too slow: {0} at {1}{2}, a margin of {1}{3:.1f}x now and {1}{4:.1f}x as suggested",
        fastest->name, over, to_string(fastest->time), margin(fastest->time, limit),
        margin(fastest->time, suggested)));
    if (!fastest->at_least) finding.level = Finding::Level::kWarning;
  }
  return finding;
}

}  // namespace gauntlet::judge
