#pragma once

#include <sched.h>

#include <optional>
#include <vector>

#include "core/base/fd.h"

namespace gauntlet {

// The cores that this thread may use, starting with the one that it is on.
std::vector<int> allowed_cores();

// A core that no other Gauntlet command on this machine will pin a worker to while this lives.
struct CoreClaim {
  int core;
  Fd token;
};

// Up to `count` of the cores that nobody has claimed, in the order given.
std::vector<CoreClaim> claim_cores(const std::vector<int>& cores, std::size_t count);

// Keeps the calling thread on one core while it lives; without a core it does nothing.
class PinnedThread {
 public:
  explicit PinnedThread(std::optional<int> core);
  PinnedThread(const PinnedThread&) = delete;
  PinnedThread& operator=(const PinnedThread&) = delete;
  ~PinnedThread();

 private:
  cpu_set_t previous_{};
  bool pinned_ = false;
};

}  // namespace gauntlet
