#pragma once

#include <optional>
#include <vector>

#include "core/base/units.h"

namespace gauntlet::judge::sweeps {

// Finds how long a program's slowest test takes, with few runs and despite noise.
//
// Other work on a machine only ever adds CPU time, so a test's time is the least of its runs. The
// test that looks slowest is run again until it has had enough fresh runs or another looks slower.
// A time above the alarm needs twice as many, and one quick run refutes it. A time from the cache
// only says where to look.
class Stopwatch {
 public:
  // Without an alarm there is no baseline to be slower than.
  Stopwatch(std::size_t tests, std::optional<Duration> alarm);

  void add(std::size_t test, Duration cpu, bool cached);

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

 private:
  struct Runs {
    Duration best{};
    int fresh = 0;
  };

  bool is_alarming(Duration cpu) const { return alarm_ && cpu > *alarm_; }
  std::optional<Time> slowest_among(bool settled) const;

  std::vector<Runs> tests_;
  std::optional<Duration> alarm_;
};

}  // namespace gauntlet::judge::sweeps
