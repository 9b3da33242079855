#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "core/sandbox/helper/held_files.h"

namespace gauntlet::helper {

// What living processes use at one moment.
struct Usage {
  std::int64_t cpu_us = 0;     // with that of the children they have waited for
  std::int64_t queued_us = 0;  // that their threads were ready to run, but had no core
  std::int64_t memory_bytes = 0;
  std::int64_t mapped_bytes = 0;  // the most that one process has mapped of the run's files
  std::int64_t nameless_file_bytes = 0;
  std::int64_t tasks = 0;
  bool incomplete = false;  // some process would not show what it uses
};

struct UsageQuery {
  std::vector<pid_t> processes;
  // Below this sum, pages that processes share are not worth the time it takes to find them.
  std::int64_t exact_above_bytes = 0;
  // The stage's path; empty if it is a file system of its own, which counts its nameless files.
  std::string stage;
  HeldFiles* held = nullptr;         // needed with a stage
  std::int64_t most_file_bytes = 0;  // stands for the size of one that slipped past the Broker
};

Usage measure_usage(const UsageQuery& query);

}  // namespace gauntlet::helper
