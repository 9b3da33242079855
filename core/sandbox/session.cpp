#include "core/sandbox/session.h"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>

namespace gauntlet {

std::vector<pid_t> session_members(pid_t leader) {
  std::vector<pid_t> members;
  DIR* processes = ::opendir("/proc");
  if (processes == nullptr) return members;
  while (const dirent* entry = ::readdir(processes)) {
    const pid_t pid = std::atoi(entry->d_name);
    if (pid > 0 && pid != leader && ::getsid(pid) == leader) members.push_back(pid);
  }
  ::closedir(processes);
  return members;
}

}  // namespace gauntlet
