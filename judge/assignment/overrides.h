#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "judge/intake/hand_in.h"
#include "judge/intake/moment.h"

namespace gauntlet::judge {

// A row of the teacher's overrides file.
struct Override {
  // With neither member set, it has no end.
  struct Extension {
    std::string text;
    std::optional<Moment> until;
    std::optional<std::chrono::seconds> length;
  };

  Position at;
  std::string student;
  std::string problem;  // empty for the whole assignment
  std::string reason;
  std::optional<double> score;
  bool is_percentage = false;
  bool excused = false;
  std::optional<Extension> extension;
  std::optional<Moment> submitted;
};

std::vector<Override> read_override_file(const fs::path& file);

// The overrides of each hand-in; a team's come before a member's own. One that fits several
// students is a UserError. So is one that fits nobody, unless there are `warnings` to add to.
std::vector<std::vector<Override>> assign_overrides(const std::vector<Override>& overrides,
                                                    const std::vector<HandIn>& hand_ins,
                                                    std::vector<std::string>* warnings);

}  // namespace gauntlet::judge
