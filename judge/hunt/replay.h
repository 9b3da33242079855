#pragma once

#include <optional>

#include "judge/hunt/arena.h"

namespace gauntlet::judge {

struct Replay {
  Attempt attempt;
  Duration patience{};  // enough for the reference on inputs of this size
};

// Runs the program on a user's test file, whatever line ends and spacing that has. Nothing if the
// reference is too slow for it. A file that is invalid, or that the reference or the checker fails
// on, is a UserError.
std::optional<Replay> replay(const Arena& arena, const Program& program, const fs::path& file,
                             Worker& worker);

}  // namespace gauntlet::judge
