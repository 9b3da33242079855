#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/compare/comparison.h"

namespace gauntlet {

// Our own comparisons, testlib's standard checkers and CMS's white-diff.
std::vector<std::string> comparison_names();
std::optional<Comparison> named_comparison(std::string_view name);

// A second tolerance is an error since the 2025-09 format.
enum class Repeats { kRefused, kLastWins };

// What Kattis's default validator does with these flags. A bad one is a UserError at `at`.
Comparison kattis_comparison(const std::vector<std::string>& flags, Repeats repeats,
                             const Position& at = {});

}  // namespace gauntlet
