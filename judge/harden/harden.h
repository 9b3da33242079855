#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/harden/suspects.h"
#include "judge/hunt/hunt.h"

namespace gauntlet::judge {

// What became of one suspect.
struct Fate {
  fs::path test;  // the kept test that it now fails; empty if there is none
  Verdict verdict = Verdict::kAC;
  bool erratic = false;  // it failed an input once, and then passed it
};

struct Hardening {
  Suspects suspects;
  Hunt hunt;
  std::vector<Fate> fates;  // one for each passing suspect
  std::size_t added = 0;    // tests
};

// Hunts for all the suspects at once, and writes shrunk inputs into the problem's kept folder until
// each one that failed fails a kept test. With an empty budget, it chooses one for their number.
// Ctrl-C keeps what was found. Uses Workers::for_each().
Hardening harden(const Problem& problem, Suspects suspects, Budget budget, std::uint64_t seed,
                 Host& host);

// A finding if a program that was thought right failed, or one that is known to be wrong did not.
ExitStatus exit_status(const Hardening& hardening);

}  // namespace gauntlet::judge
