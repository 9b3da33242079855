#pragma once

#include <string>

#include "core/sandbox/run.h"
#include "core/toolchain/tools.h"

namespace gauntlet::toolchain {

// How to start a ready executable or script: sets the command, and what it needs of the sandbox.
// `head` is the start of the file, and `path` its name in the sandbox. A script's interpreter is
// found on this machine, by its name if not by its path. Throws Rejected or Unbuildable.
Program launch_executable(std::string_view head, const std::string& path, ToolFinder& finder,
                          const Languages& languages);

}  // namespace gauntlet::toolchain
