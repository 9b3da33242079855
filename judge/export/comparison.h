#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/checker_spec.h"

namespace gauntlet::judge::exporting {

// The flags with which the format's default validator compares as `comparison` does, if it can.
std::optional<std::vector<std::string>> default_flags(const Comparison& comparison);

// An output validator in Python that does. It knows nothing of `ignore` patterns.
std::string comparing_program(const Comparison& comparison);

}  // namespace gauntlet::judge::exporting
