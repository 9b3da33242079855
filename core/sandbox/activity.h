#pragma once

#include <sys/types.h>

namespace gauntlet {

// Whether some thread of a process, or of its descendants, is running or waits only for a core or
// the disk. False if all of them sleep or are gone.
bool has_work_to_do(pid_t process);

}  // namespace gauntlet
