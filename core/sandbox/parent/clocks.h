#pragma once

#include <cstdint>

namespace gauntlet::parent {

// A forked process starts with no CPU time used, yet a warm run is charged for its parent's start.
// A program that paces itself must see that, so the C library's CPU clocks are replaced by ones
// that start at this value.
void start_clocks_at(std::int64_t cpu_us);

// What this process has used since it was forked.
std::int64_t own_cpu_us();

}  // namespace gauntlet::parent
