#pragma once

#include <optional>
#include <string>

#include "judge/hunt/arena.h"

namespace gauntlet::judge {

struct Recalled {
  Attempt attempt;
  Duration patience{};  // enough for the reference on inputs of this size
  std::string found;    // where it is from, for people
};

// A failure of a program that grading has rejected, if the cache still holds that result and its
// suite, and it fails again. Builds no suite. Uses Workers::for_each().
std::optional<Recalled> recall_failure(const Arena& arena, const Program& program, Host& host);

}  // namespace gauntlet::judge
