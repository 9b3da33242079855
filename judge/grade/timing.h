#pragma once

#include "core/check/examiner.h"

// What fair timing is made of; schedule.cpp has its theory.
namespace gauntlet::judge {

enum class RunStanding : char { kPending, kNear, kStopped, kIdle, kSettled };

RunStanding standing_of(const Outcome& outcome, const Limits& limits);
// Whether a run that was out of wall time only may just have had to wait for others.
bool may_have_starved(const Outcome& outcome, const Limits& limits);
// Whether an outcome is the program's alone, and so may be stored.
bool is_lasting(const Outcome& outcome);

// One program on one test. A failure of the sandbox gets one more try, and is then JE.
struct TimedRun {
  const Examiner& examiner;
  const Program& program;
  const Test& test;
  const Limits& limits;  // the effective ones

  // A run beside others, which may go on until `time`.
  Outcome beside_others(Worker& worker, Duration time) const;
  // Its repeat under the true limit, while nothing else of ours runs.
  Outcome alone(Worker& worker, RunStanding standing) const;
};

}  // namespace gauntlet::judge
