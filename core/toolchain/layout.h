#pragma once

#include <string>

#include "core/toolchain/placeholders.h"
#include "core/toolchain/staging.h"

namespace gauntlet::toolchain {

// The parts that the staged files play. Where a folder holds several programs and nothing says
// which is meant, we refuse rather than guess.
struct Layout {
  std::string entry;  // empty for languages whose compiled classes tell
  Words sources;      // to compile: without other programs' mains, and without #included files
  Words imported;     // the entry and the sources that it may import, directly or not
  Words header_folders;

  Placeholders placeholders() const;
};

// `wanted` is the Source's entry. Throws Rejected.
Layout lay_out(const Staged& staged, const std::string& wanted);

// The class to start, of those in `classes` that have a main method. Throws Rejected.
std::string choose_main_class(const Words& classes, const Staged& staged,
                              const std::string& wanted);

}  // namespace gauntlet::toolchain
