#pragma once

#include <optional>
#include <string>

#include "core/problem/problem.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// Why a scored submission, one of `results`, does not get what its author expects; nothing if it
// does. JE meets no expectation, so a caller that excuses missing toolchains checks that first.
std::optional<std::string> unmet_expectation(const Problem& problem, const Expectation& expectation,
                                             const Results& results,
                                             const SubmissionResult& submission);

}  // namespace gauntlet::judge
