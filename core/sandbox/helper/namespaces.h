#pragma once

#include "core/sandbox/helper/stage.h"
#include "core/sandbox/helper/view.h"

namespace gauntlet::helper {

// Returns in a new process, which is pid 1 of new user, mount, pid, network, IPC and host-name
// namespaces. The calling process only waits for it.
void enter_namespaces();

// Replaces the root folder with a read-only one that holds the view, a few devices, /proc, and the
// parts of a new stage in memory.
Stage build_root(const View& view);

}  // namespace gauntlet::helper
