#pragma once

#include <vector>

#include "core/base/pin.h"
#include "core/sandbox/run.h"

namespace gauntlet {

// Where a key is compared. One for any machine leaves out the toolchains and their libraries.
enum class Scope { kThisMachine, kAnyMachine };

// Covers all that the run can see: its program, arguments and limits, and the names and content of
// its files. Whatever is kept of a run is kept under a key that is made from this one. A file among
// `pins` counts with its pinned content, and any other is read. The program may be null.
Digest key_of(const RunRequest& request, const std::vector<Pin>& pins = {},
              Scope scope = Scope::kThisMachine);

}  // namespace gauntlet
