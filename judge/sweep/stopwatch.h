#pragma once

#include <map>
#include <optional>

#include "core/base/units.h"

namespace gauntlet::judge::sweeps {

// Finds how long the slowest of some tests takes, with few runs and despite noise.
//
// Other work on a machine only ever adds CPU time, so a test's time is the least of its runs,
// stored ones too. A time above the alarm needs eight fresh runs, and one quick run refutes it. For
// a precise time, the test that looks slowest is run again until it has had four fresh runs or
// another looks slower. Otherwise nothing is run for a time below the alarm.
class Stopwatch {
 public:
  // Without an alarm there is no baseline to be slower than.
  Stopwatch(std::optional<Duration> alarm, bool precise) : alarm_(alarm), precise_(precise) {}

  void add(std::size_t test, Duration cpu, bool cached);
  void disarm() { alarm_.reset(); }

  struct Run {
    std::size_t test = 0;
    bool confirming = false;  // it should have the machine to itself
  };
  // Nothing once the slowest test is known.
  std::optional<Run> next() const;

  struct Time {
    std::size_t test = 0;
    Duration cpu{};
  };
  // Among the tests that have had enough runs.
  std::optional<Time> slowest() const;
  // Whether that is above the alarm.
  bool rings() const;

 private:
  struct Runs {
    Duration best = Duration::max();
    int fresh = 0;
  };

  bool is_alarming(Duration cpu) const { return alarm_ && cpu > *alarm_; }
  std::optional<Time> slowest_among(bool settled) const;

  std::map<std::size_t, Runs> tests_;
  std::optional<Duration> alarm_;
  bool precise_;
};

}  // namespace gauntlet::judge::sweeps
