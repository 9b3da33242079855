#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/intake/roster.h"

namespace gauntlet::judge {

// Each student's entry on the roster; nothing where none fits or several do. Nobody is matched by
// likeness: a grade in the wrong row is worse than a warning.
std::vector<std::optional<std::size_t>> identify(const std::vector<Student>& students,
                                                 const Roster& roster);

}  // namespace gauntlet::judge
