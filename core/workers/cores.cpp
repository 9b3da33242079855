#include "core/workers/cores.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <string>

#include "core/base/error.h"

namespace gauntlet {

std::vector<int> allowed_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) throw_errno("list the cores");
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  std::rotate(cores.begin(), std::ranges::find(cores, ::sched_getcpu()), cores.end());
  return cores;
}

// A claim is an abstract socket name: all users share those, and it goes when its process does.
std::vector<CoreClaim> claim_cores(const std::vector<int>& cores, std::size_t count) {
  std::vector<CoreClaim> claims;
  for (const int core : cores) {
    if (claims.size() == count) break;
    Fd token(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_un address{.sun_family = AF_UNIX};
    ("gauntlet-core-" + std::to_string(core))
        .copy(address.sun_path + 1, sizeof address.sun_path - 1);
    if (::bind(token.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) {
      claims.push_back({core, std::move(token)});
    }
  }
  return claims;
}

PinnedThread::PinnedThread(std::optional<int> core) {
  if (!core || ::sched_getaffinity(0, sizeof previous_, &previous_) != 0) return;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(*core, &only);
  pinned_ = ::sched_setaffinity(0, sizeof only, &only) == 0;
}

PinnedThread::~PinnedThread() {
  if (pinned_) ::sched_setaffinity(0, sizeof previous_, &previous_);
}

}  // namespace gauntlet
