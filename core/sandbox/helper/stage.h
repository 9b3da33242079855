#pragma once

#include <string>
#include <vector>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// The helper's own folder; protocol.h names its parts.
struct Stage {
  Descriptor folder;
  Descriptor copies;  // the folder that holds the shelf and `shown`
  std::string path;   // empty if it is a file system of its own, which goes with the helper
  // As the program names them.
  std::string shown;
  std::string work;
  std::string temp;
  std::vector<std::string> temp_mounts;  // names in `temp` that are not the program's
};

// Makes the parts of a stage in empty folders, which may be the same.
Stage make_stage(const std::string& path, const std::string& copies);

}  // namespace gauntlet::helper
