#pragma once

#include <array>

#include "core/sandbox/helper/landlock.h"
#include "core/sandbox/helper/pass.h"
#include "core/sandbox/helper/spawner.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

constexpr std::size_t kMostParents = 8;  // that wait in one helper; see parents.h

// Sets, on the helper, the resource limits that all its programs inherit.
void set_common_limits(SandboxKind kind);

struct Launch {
  const protocol::Setup& setup;
  const protocol::Start& start;
  const std::vector<std::string>& words;  // the arguments, then the environment
  std::array<int, 3> streams;
  const Landlock* landlock;  // may be null
  const Pass& pass;
  Spawner& spawner;
  std::size_t parents = 0;  // that are waiting
  // Then it starts outside the work folder, and leaves its children their parts of /proc.
  bool is_parent = false;
};

struct Launched {
  pid_t pid;       // leads a new process group; to be waited for even if exec failed
  int exec_error;  // errno
};

Launched launch(const Launch& launch);

// Gives a run as many threads however many parents wait. `pid` is 0 for the calling process.
bool limit_tasks(const Launch& launch, pid_t pid);
// The signal_fence(), if the run needs it; else negative.
int fence_for(const Launch& launch);

}  // namespace gauntlet::helper
