#pragma once

#include <string_view>

namespace gauntlet::parent {

// Makes this process a parent, for good. It returns only in each child, with the child's Order.
// `cpu_seconds` is what a cold run would have used so far; the children's clocks start there.
std::string_view serve(double cpu_seconds);

}  // namespace gauntlet::parent
