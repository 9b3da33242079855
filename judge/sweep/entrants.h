#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "judge/sweep/sweep_file.h"

namespace gauntlet {
class Toolchains;
}

namespace gauntlet::judge::sweeps {

// A submission that a sweep judges on one problem.
struct Entrant {
  std::string name;
  Source source;
  std::string language;                    // empty if it cannot be told
  std::optional<Expectation> expectation;  // nothing if no folder names its verdict
  bool is_driver = false;
};

// The problem's own submissions, or else those that the sweep file in `folder` names for it; and
// its drivers.
std::vector<Entrant> find_entrants(const SweptProblem& swept, const Problem& problem,
                                   const fs::path& folder, Toolchains& toolchains);

// A driver, whether or not its problem is to be had.
Entrant driver_at(const fs::path& relative, const fs::path& folder, Toolchains& toolchains);

// The entrant's source under a compiler and flags, either of which may be null.
Source built_with(const Entrant& entrant, const Node* compiler, const Node* flags,
                  const fs::path& folder);

}  // namespace gauntlet::judge::sweeps
