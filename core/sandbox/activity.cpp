#include "core/sandbox/activity.h"

#include <fstream>
#include <string>

#include <boost/filesystem/directory.hpp>

#include "core/base/path.h"

namespace gauntlet {

// Any thread may end while we look, so a file that cannot be read is no error.
bool has_work_to_do(pid_t process) {
  boost::system::error_code gone;
  for (fs::directory_iterator thread("/proc/" + std::to_string(process) + "/task", gone), end;
       !gone && thread != end; thread.increment(gone)) {
    std::ifstream status((thread->path() / "status").string());
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("State:\tR") || line.starts_with("State:\tD")) return true;
    }
    std::ifstream children((thread->path() / "children").string());
    for (pid_t child = 0; children >> child;) {
      if (has_work_to_do(child)) return true;
    }
  }
  return false;
}

}  // namespace gauntlet
