#pragma once

#include "core/compare/comparison.h"
#include "core/compare/window.h"

namespace gauntlet::compare {

// The white space before a token, or after the last one. It may be of any length.
struct Gap {
  Window& window;
  Offset start = 0;
  Offset end = 0;
  bool is_empty_text = false;
};

// Whether an output's gap may stand for the answer's. `last` gaps run to the ends of the files.
bool gaps_agree(Comparison::Spacing spacing, Gap expected, Gap got, bool last);

}  // namespace gauntlet::compare
