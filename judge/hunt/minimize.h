#pragma once

#include <cstdint>

#include "core/workers/workers.h"
#include "judge/hunt/hunt.h"

namespace gauntlet::judge {

struct Counterexample {
  enum class Ending { kDone, kOutOfTime, kInterrupted };

  Attempt attempt;
  std::uint64_t runs = 0;  // that shrinking took
  Ending ending = Ending::kDone;
  bool repeats = true;  // false if the program passed the same input when it was run again
};

struct MinimizeOptions {
  Duration patience{};  // with the reference
  std::uint64_t seed = 1;
  bool thorough = true;  // also look for smaller inputs that no deletion leads to
  Duration longest_stage = Duration::max();  // for a caller that cannot wait a minute
  FailureFilter counts;
};

// The smallest input found on which the program fails as it did in `failure`: with the same
// verdict and, for a crash, the same signal or exception. Takes about a minute at most. Ctrl-C ends
// it early instead of throwing. Uses Workers::for_each().
Counterexample minimize(const Arena& arena, const Program& program, Attempt failure,
                        const MinimizeOptions& options, Workers& workers);

}  // namespace gauntlet::judge
