#pragma once

#include <optional>
#include <string_view>

#include "core/compare/comparison.h"
#include "core/compare/difference.h"
#include "core/compare/window.h"

namespace gauntlet::compare {

// If the output has the answer's words, numbers and symbols in order, and beyond them only prompts:
// the bits of NearMiss in which it differs. Of `comparison`, only the tolerances count.
// Otherwise `first` is moved to the items that differ.
std::optional<unsigned> lenient_match(const Comparison& comparison, std::string_view answer,
                                      std::string_view output, Difference* first = nullptr);

// The same for files, which are read into memory. One of more than `most` bytes does not match.
std::optional<unsigned> lenient_match(const Comparison& comparison, const Text& answer,
                                      const Text& output, Offset most = ~Offset{0},
                                      Difference* first = nullptr);

}  // namespace gauntlet::compare
