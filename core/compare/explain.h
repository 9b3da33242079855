#pragma once

#include "core/compare/difference.h"
#include "core/verdict/verdict.h"

namespace gauntlet::compare {

// The WA, or for a bad answer the JE, that a difference means, with its message and diff.
Outcome explain(const Comparison& comparison, const Difference& difference, const Text& answer,
                const Text& output);

}  // namespace gauntlet::compare
