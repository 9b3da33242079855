#pragma once

#include <string>
#include <vector>

#include "core/host/host.h"

namespace gauntlet::judge {

// One thing that was tried on this machine.
struct Diagnosis {
  enum class State {
    kWorks,
    kGap,     // some programs or timings suffer
    kBroken,  // nothing can be judged
  };

  std::string subject;
  State state = State::kWorks;
  std::string finding;
  std::string fix;  // may have several lines
};

// Tries the sandbox, the shell's limits, the cache, the timing and every language.
std::vector<Diagnosis> diagnose(Host& host);

// A table of the findings, then the fixes.
std::string format_diagnoses(const std::vector<Diagnosis>& diagnoses, bool colour);

}  // namespace gauntlet::judge
