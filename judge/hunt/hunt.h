#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/hunt/arena.h"
#include "judge/hunt/scout.h"

namespace gauntlet::judge {

// A hunt ends at whichever of these comes first.
struct Budget {
  std::optional<std::uint64_t> runs;  // inputs that each program, or a traced build, is run on
  std::optional<Duration> time;
};

struct Hunt {
  std::vector<std::optional<Attempt>> failures;  // the first of each program
  std::uint64_t runs = 0;
  std::uint64_t traced = 0;                       // further inputs, for traced builds alone
  std::vector<std::optional<Followed>> followed;  // by program
  Bytes largest;                                  // of the inputs that were run
  Duration took{};
  Skips skips;
  std::uint64_t transient_timeouts = 0;
  bool exhausted = false;  // no untried input could be found
  bool ran_all = false;    // the inputs that the budget asked for
  bool interrupted = false;
  bool is_guessed = false;  // whether nobody has vouched for the bounds
};

// Whether a failure is of use to the caller; an empty one takes all. Any worker's thread calls it.
using FailureFilter = std::function<bool(const Attempt&)>;

// Runs the programs on one input after another until each has failed or the budget is spent.
// Ctrl-C ends the hunt early instead of throwing. Uses Workers::for_each().
Hunt hunt(const Arena& arena, const std::vector<Program>& programs, const Budget& budget,
          std::uint64_t seed, Workers& workers, const FailureFilter& counts = {},
          const Leads& leads = {});

// Fewer inputs than this are no real search.
constexpr std::uint64_t kFewestRealRuns = 30;

// If a hunt could hardly search, so that finding nothing means nothing: why, and what to do next.
std::optional<std::string> why_inconclusive(const Hunt& hunt);

// The attempt itself unless it is a timeout; that is run again, so call this while no other worker
// is busy. The result is what the program does then.
Attempt confirmed(const Arena& arena, const Program& program, Attempt attempt, Worker& worker);

// A timeout that outlasts the limit by this factor is beyond doubt.
constexpr double kClearTimeout = 1.5;

}  // namespace gauntlet::judge
