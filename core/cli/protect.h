#pragma once

#include "core/cli/write_guard.h"
#include "core/problem/problem.h"

namespace gauntlet {

// Tell the guard that the command reads all the files of a problem, or of a program.
void protect(const Problem& problem, WriteGuard& guard);
void protect(const Source& source, WriteGuard& guard);

}  // namespace gauntlet
