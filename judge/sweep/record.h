#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/hash.h"
#include "core/verdict/verdict.h"

// What a baseline remembers, and which differences from it are more than noise.
namespace gauntlet {
struct Problem;
struct Suite;
}  // namespace gauntlet

namespace gauntlet::judge::sweeps {

struct CellRecord {
  Verdict verdict = Verdict::kJE;  // SKIP if its language is not installed
  std::optional<double> score;     // nothing unless every test was run
  std::optional<Duration> cpu;     // of its slowest test, at best; nothing if it was not timed
  bool timeouts = false;           // on some test
  bool near_limit = false;         // it was rejected, and some test only just kept the time limit
  std::optional<Bytes> memory;     // if it was timed
  std::map<std::string, Duration> group_cpu;  // as `cpu`, if there are several groups
  // A mark for each test, unless all are '.': that for AC, else the verdict's first letter, and
  // then any score that a checker gave, as in "..W.(0.5)".
  std::string tests;

  // The group's time if it has one, else `cpu`.
  std::optional<Duration> cpu_of(const std::string& group) const;
};

struct GroupRecord {
  std::size_t tests = 0;
  Digest inputs;
  Digest answers;

  bool operator==(const GroupRecord&) const = default;
};

using SuiteRecord = std::map<std::string, GroupRecord>;  // by group

SuiteRecord record_of(const Problem& problem, const Suite& suite);

// The time above which a run counts as slower than `usual`: `factor` times as long, and then some
// milliseconds more, since short times vary by more than any factor.
Duration slowdown_threshold(Duration usual, double factor);

// The same for memory.
Bytes growth_threshold(Bytes usual, double factor);

// Whether the scores differ by more than a busier or another machine can explain, on which a few
// more or fewer tests time out.
bool score_changed(const CellRecord& before, const CellRecord& now, bool same_machine);

}  // namespace gauntlet::judge::sweeps
