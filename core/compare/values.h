#pragma once

#include "core/base/path.h"
#include "core/compare/comparison.h"
#include "core/verdict/verdict.h"

namespace gauntlet::compare {

// The answer of a block of assertions.
inline constexpr const char* kAssertionsPassed = "passed\n";

// Judges what configs/harness wrote of a function test. Values agree as under Python's `==`, except
// that a real number in the answer has the comparison's tolerance, and that the answer
// {"$any": [A, B]} takes either.
Outcome compare_values(const Comparison& comparison, const fs::path& answer,
                       const fs::path& output);

}  // namespace gauntlet::compare
