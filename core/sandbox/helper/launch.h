#pragma once

#include <array>

#include "core/sandbox/helper/landlock.h"
#include "core/sandbox/helper/pass.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

// Sets, on the helper, the resource limits that all its programs inherit.
void set_common_limits(SandboxKind kind);

struct Launch {
  const protocol::Setup& setup;
  const protocol::Start& start;
  const std::vector<std::string>& words;  // the arguments, then the environment
  std::array<int, 3> streams;
  const Landlock* landlock;  // may be null
  const Pass& pass;
};

struct Launched {
  pid_t pid;       // leads a new process group; to be waited for even if exec failed
  int exec_error;  // errno
};

Launched launch(const Launch& launch);

}  // namespace gauntlet::helper
