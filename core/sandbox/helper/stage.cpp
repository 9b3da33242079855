#include "core/sandbox/helper/stage.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

Stage make_stage(const std::string& path, const std::string& copies) {
  const auto open = [](const std::string& folder) {
    return Descriptor(check(::open(folder.c_str(), O_RDONLY | O_CLOEXEC), "open " + folder));
  };
  const auto part = [](const std::string& parent, const char* name) {
    std::string folder = parent + "/" + name;
    check(::mkdir(folder.c_str(), 0755), "create " + folder);
    return folder;
  };
  part(copies, protocol::kShelf);
  return {.folder = open(path),
          .copies = open(copies),
          .path = path,
          .shown = part(copies, protocol::kShown),
          .work = part(path, protocol::kWork),
          .temp = part(path, protocol::kTemp)};
}

}  // namespace gauntlet::helper
