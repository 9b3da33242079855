#pragma once

#include <string>
#include <vector>

namespace gauntlet::helper {

// The part of the machine's files that programs may read. For any path, the nearest of these at or
// above it decides; visible wins a tie.
struct View {
  std::vector<std::string> visible;
  std::vector<std::string> hidden;  // free of symbolic links
};

// The system's toolchain folders, added to what the library asks for.
View with_system_folders(View view);

}  // namespace gauntlet::helper
