#pragma once

#include <linux/seccomp.h>

#include <cerrno>

namespace gauntlet::helper {

// What a call that waits for the Broker is told.
using Answer = seccomp_notif_resp;

inline constexpr Answer kGoAhead{.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
inline Answer refusal(int error) { return {.error = -error}; }
inline Answer outcome(long result) { return result < 0 ? refusal(errno) : Answer{.val = result}; }

}  // namespace gauntlet::helper
