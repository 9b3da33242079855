#pragma once

#include <optional>

#include "core/compare/comparison.h"
#include "core/compare/window.h"

namespace gauntlet::compare {

// The first place at which an output departs from the answer.
struct Difference {
  enum class Kind {
    kToken,      // either file may be at its end
    kSpacing,    // the offsets are those of the two gaps
    kBadOutput,  // its token is not of the kind demanded
    kBadAnswer,
    kMissingValue,  // in any order: the output has the answer's token too seldom
    kSurplusValue,  // or has its own too often
  };

  Kind kind = Kind::kToken;
  Offset answer = 0;
  Offset output = 0;
};

// Uses constant memory, except for a comparison in any order.
std::optional<Difference> find_difference(const Comparison& comparison, const Text& answer,
                                          const Text& output);

}  // namespace gauntlet::compare
