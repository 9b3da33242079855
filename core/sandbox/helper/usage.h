#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace gauntlet::helper {

// What living processes use at one moment.
struct Usage {
  std::int64_t cpu_us = 0;     // with that of the children they have waited for
  std::int64_t queued_us = 0;  // that their threads were ready to run, but had no core
  std::int64_t memory_bytes = 0;
  std::int64_t mapped_bytes = 0;  // the most that one process has mapped of files in memory
  std::int64_t nameless_file_bytes = 0;
  std::int64_t tasks = 0;
  bool incomplete = false;  // some process would not show what it uses
};

struct UsageQuery {
  std::vector<pid_t> processes;
  // Below this sum, pages that processes share are not worth the time it takes to find them.
  std::int64_t exact_above_bytes = 0;
  // The most that a file without a name can hold; 0 if such files are counted elsewhere.
  std::int64_t nameless_file_bound = 0;
};

Usage measure_usage(const UsageQuery& query);

}  // namespace gauntlet::helper
