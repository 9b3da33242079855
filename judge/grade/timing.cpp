#include "judge/grade/timing.h"

#include "core/base/error.h"

namespace gauntlet::judge {
namespace {

constexpr int kNearRepeats = 2;

Outcome examine(const TimedRun& run, Worker& worker, const Limits& limits) {
  for (int tries = 1;; ++tries) {
    try {
      return run.examiner.examine(worker, run.program, run.test, limits);
    } catch (const ToolError& error) {
      if (tries == 2) return {.verdict = Verdict::kJE, .message = error.what()};
    }
  }
}

}  // namespace

RunStanding standing_of(const Outcome& outcome, const Limits& limits) {
  if (outcome.verdict == Verdict::kTLE) {
    return outcome.wall_clock_only && outcome.cpu <= limits.time ? RunStanding::kIdle
                                                                 : RunStanding::kStopped;
  }
  const bool over = outcome.cpu > limits.time || outcome.wall > limits.wall();
  return over && outcome.verdict != Verdict::kJE ? RunStanding::kNear : RunStanding::kSettled;
}

bool may_have_starved(const Outcome& outcome, const Limits& limits) {
  return standing_of(outcome, limits) == RunStanding::kIdle && outcome.cpu > limits.time / 10;
}

bool is_lasting(const Outcome& outcome) {
  return outcome.verdict != Verdict::kJE && !outcome.wall_clock_only;
}

Outcome TimedRun::beside_others(Worker& worker, Duration time) const {
  Limits generous = limits;
  generous.time = time;
  Outcome outcome = examine(*this, worker, generous);
  // A limit on one call of a function has its own words.
  if (outcome.verdict == Verdict::kTLE && (outcome.wall_clock_only || outcome.cpu > limits.time)) {
    outcome.wall_clock_only = standing_of(outcome, limits) == RunStanding::kIdle;
    const RunResult ending{.ending = outcome.wall_clock_only ? Ending::kWallTime : Ending::kCpuTime,
                           .cpu = outcome.cpu,
                           .wall = outcome.wall};
    outcome.message = describe_ending(ending, limits);
  }
  return outcome;
}

Outcome TimedRun::alone(Worker& worker, RunStanding standing) const {
  Outcome outcome;
  int repeats = standing == RunStanding::kNear ? kNearRepeats : 1;
  do {
    outcome = examine(*this, worker, limits);
  } while (outcome.verdict == Verdict::kTLE && --repeats > 0);
  return outcome;
}

}  // namespace gauntlet::judge
