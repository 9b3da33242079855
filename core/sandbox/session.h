#pragma once

#include <sys/types.h>

#include <vector>

namespace gauntlet {

// The processes of a session, zombies included, without its leader. Each helper leads a session
// that its programs cannot leave.
std::vector<pid_t> session_members(pid_t leader);

}  // namespace gauntlet
