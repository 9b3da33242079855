#pragma once

#include <string>
#include <vector>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// The helper's own folder; protocol.h names its parts.
struct Stage {
  Descriptor folder;
  std::string path;  // empty if it is a file system of its own, which goes with the helper
  // As the program names them.
  std::string shown;
  std::string work;
  std::string temp;
  std::vector<std::string> temp_mounts;  // names in `temp` that are not the program's
};

// Makes the parts of a stage in an empty folder.
Stage make_stage(const std::string& path);

}  // namespace gauntlet::helper
