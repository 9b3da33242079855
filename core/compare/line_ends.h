#pragma once

#include "core/compare/window.h"

namespace gauntlet::compare {

// A temporary copy of `text` with LF for CRLF or, if it has no LF, for CR. There is none if that
// would change nothing, or if the text is binary.
Fd with_lf_line_ends(const Text& text);

}  // namespace gauntlet::compare
