// Timing is fair as in grade/schedule.cpp, with one change. Among a million programs thousands
// never end, and repeating each alone would leave the other cores idle for hours. So a run beside
// others gets up to twice its time, which is more than sharing a core's units costs it. One that
// uses all of that stands as TLE, and only one that ends in between, or may have starved, is
// repeated alone.
#include "judge/dataset/row_judge.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/together.h"
#include "core/suite/suite.h"
#include "judge/grade/machine.h"
#include "judge/grade/timing.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kMostExtraTime = std::chrono::seconds(15);
constexpr std::size_t kMostTimeouts = 3;  // of one program; its other tests are then skipped
constexpr std::size_t kLongestMessage = 2000;
// Of the inputs that share a process, each and in all. A larger one is worth a process of its own.
constexpr Bytes kLargestTogether = kibibytes(64);
constexpr Bytes kMostTogether = mebibytes(4);

std::string describe_reference(const RowResult& result) {
  if (result.verdict == Verdict::kAC) return "";
  return fmt::format("{}{}: {}", to_string(result.verdict),
                     result.test > 0 ? fmt::format(" on test {}", result.test) : "",
                     result.message);
}

}  // namespace

RowJudge::RowJudge(const ProblemRows& rows, const RowOptions& options, Host& host)
    : options_(options),
      setting_(setting_of(host)),
      builder_(host.toolchains, host.cache),
      shelf_(rows, options.overrides, builder_, host),
      store_(host.cache) {}

std::shared_lock<std::shared_mutex> RowJudge::beside_others() {
  const std::lock_guard turn(turnstile_);
  return std::shared_lock(machine_);
}

Outcome RowJudge::run_fairly(const ReadyProblem& ready, const Program& program, const Test& test,
                             const Limits& limits, Worker& worker) {
  const TimedRun run{*ready.examiner, program, test, limits};
  std::shared_lock shared = beside_others();
  Outcome outcome = run.beside_others(worker, limits.time + std::min(limits.time, kMostExtraTime));
  shared.unlock();
  const RunStanding standing = standing_of(outcome, limits);
  if (standing != RunStanding::kNear && !may_have_starved(outcome, limits)) return outcome;
  const std::lock_guard turn(turnstile_);
  const std::lock_guard alone(machine_);
  return run.alone(worker, standing);
}

// Only where the set's own harness, whose prelude the problem has, shares a process among tests.
void RowJudge::try_together(const ReadyProblem& ready, const Program& program, const Limits& limits,
                            const Keep& keep, Worker& worker) {
  const Problem& problem = ready.row.problem;
  if (problem.prelude.empty() || !problem.input_file.empty() || !problem.output_file.empty())
    return;
  const std::vector<TestSource>& tests = ready.row.tests();
  std::vector<std::size_t> chosen;
  std::vector<std::string_view> inputs;
  for (std::size_t i = 0, size = 0; i < tests.size() && size < kMostTogether.count; ++i) {
    if (tests[i].input_text->size() > kLargestTogether.count) continue;
    chosen.push_back(i);
    size += inputs.emplace_back(*tests[i].input_text).size();
  }
  if (chosen.size() < 2) return;
  const std::shared_lock shared = beside_others();
  try {
    const auto outputs = run_together(program, inputs, limits, worker.sandbox());
    HeldTest held({});
    MemoryFile output;
    for (std::size_t done = 0; done < outputs.size(); ++done) {
      const TestSource& test = tests[chosen[done]];
      Verdict verdict = Verdict::kRE;
      if (outputs[done]) {
        output.assign(*outputs[done]);
        const Test& files = held.hold(*test.input_text, *test.answer_text);
        verdict = ready.examiner->check(worker, files, output.path()).verdict;
      }
      if (verdict != Verdict::kJE) keep(chosen[done], {{verdict}, verdict == Verdict::kAC});
    }
  } catch (const ToolError&) {  // NOLINT(bugprone-empty-catch): each test by itself will tell
  }
}

void RowJudge::run_tests(const ReadyProblem& ready, const ProgramText& text, bool fail_fast,
                         RowResult& result, Worker& worker) {
  const std::vector<TestSource>& tests = ready.row.tests();
  result.tests = tests.size();
  const TextBuild build = [&] {
    const std::shared_lock shared = beside_others();
    return builder_.build(ready.row.problem, text, worker);
  }();
  if (build.status != Build::Status::kReady) {
    result.verdict = build.status == Build::Status::kRejected ? Verdict::kCE : Verdict::kJE;
    result.machine_fault = result.verdict == Verdict::kJE;
    result.message = trim(build.message.substr(0, kLongestMessage));
    return;
  }
  const Limits limits = build.program.effective(ready.row.problem.limits);
  const Digest key = hash_fields({key_of({.program = &build.program, .limits = limits}), setting_});
  const auto stored = store_.load(key, ready.test_keys);
  std::vector<std::optional<StoredResult>> known(tests.size());
  for (std::size_t i = 0; i < ready.test_keys.size(); ++i) {
    if (const auto found = stored.find(ready.test_keys[i]); found != stored.end()) {
      known[i] = found->second;
    }
  }
  const auto keep = [&](std::size_t i, const StoredResult& learnt) {
    known[i] = learnt;
    if (!ready.test_keys.empty() && is_lasting(learnt.outcome)) {
      store_.save(key, ready.test_keys[i], learnt);
    }
  };
  if (build.code && stored.empty()) try_together(ready, build.program, limits, keep, worker);
  HeldTest held({});
  // A failure among other tests counts only once a test by itself has decided the verdict.
  const auto outcome_of = [&](std::size_t i) {
    if (!known[i] || (!known[i]->settled && result.verdict == Verdict::kAC)) {
      const Test& test = held.hold(*tests[i].input_text, *tests[i].answer_text);
      keep(i, {run_fairly(ready, build.program, test, limits, worker)});
    }
    return known[i]->outcome;
  };

  result.verdict = Verdict::kAC;
  for (std::size_t i = 0, timeouts = 0; i < tests.size(); ++i) {
    const Outcome outcome = build.explained(outcome_of(i));
    if (outcome.verdict == Verdict::kAC) {
      ++result.passed;
      continue;
    }
    if (result.verdict == Verdict::kAC || outcome.verdict == Verdict::kJE) {
      result.verdict = outcome.verdict;
      result.message = outcome.wall_clock_only ? "over the limit of wall time" : outcome.message;
      if (outcome.verdict == Verdict::kCE) return;
      result.test = i + 1;
    }
    if (fail_fast || outcome.verdict == Verdict::kJE ||
        (outcome.verdict == Verdict::kTLE && ++timeouts == kMostTimeouts)) {
      result.skipped = tests.size() - i - 1;
      return;
    }
  }
}

void RowJudge::grade(const RowProgram& program, bool with_reference, RowResult& result,
                     Worker& worker) {
  const std::shared_ptr<const ReadyProblem> ready = shelf_.get(result.problem.value(), worker);
  if (!ready->fault.empty()) {
    result.message = ready->fault;
    return;
  }
  const ProgramText text = program.text_for(ready->row, options_.language);
  run_tests(*ready, text, options_.fail_fast, result, worker);
  if (!with_reference || ready->row.solutions.empty()) return;
  RowResult own = result;
  if (const ProgramText& reference = ready->row.solutions[0]; reference != text) {
    own = {};
    run_tests(*ready, reference, true, own, worker);
  }
  result.reference = describe_reference(own);
}

}  // namespace gauntlet::judge
