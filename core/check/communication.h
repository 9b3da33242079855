#pragma once

#include "core/check/interaction.h"
#include "core/problem/checker_spec.h"

namespace gauntlet {

// Runs a CMS manager and the processes of a program, each in its own sandbox. The manager gets two
// named pipes for each process. The program's result is that of the first process to fail, with
// the CPU time of all; at that failure the others and the manager are stopped.
Conversation communicate(Worker& worker, const RunRequest& program, RunRequest manager,
                         const Communication& communication, Transcript* transcript);

}  // namespace gauntlet
