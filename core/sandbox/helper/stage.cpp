#include "core/sandbox/helper/stage.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "core/sandbox/protocol.h"

namespace gauntlet::helper {

Stage make_stage(const std::string& path) {
  const auto part = [&](const char* name) {
    std::string folder = path + "/" + name;
    check(::mkdir(folder.c_str(), 0755), "create " + folder);
    return folder;
  };
  part(protocol::kShelf);
  return {.folder = Descriptor(check(::open(path.c_str(), O_RDONLY | O_CLOEXEC), "open " + path)),
          .path = path,
          .shown = part(protocol::kShown),
          .work = part(protocol::kWork),
          .temp = part(protocol::kTemp)};
}

}  // namespace gauntlet::helper
