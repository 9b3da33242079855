#pragma once

#include <cstdint>
#include <string_view>

namespace gauntlet::parent {

// Makes this process a parent, for good. It returns only in each child, with the child's Order.
// `cpu_us` is what a cold run would have used so far; the children's clocks start there.
std::string_view serve(std::int64_t cpu_us);

}  // namespace gauntlet::parent
