#pragma once

#include "core/toolchain/source.h"

namespace gauntlet {

// Fills in the `helpers` and `place` of a source file: the headers, modules and packages around it
// that it names, directly or through one another. A file that cannot be read is a UserError.
void find_helpers(Source& source);

}  // namespace gauntlet
