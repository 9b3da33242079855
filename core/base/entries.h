#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {

// A child of a folder. Its kind is that of what a link leads to.
struct FolderEntry {
  enum class Kind { kFile, kFolder, kOther };

  fs::path path;
  Kind kind = Kind::kOther;
  bool is_link = false;
};

// What list_folder() gives, with the kinds, and only the names that are `wanted`. For a folder of
// thousands of tests this is far cheaper than a look at each child.
std::vector<FolderEntry> list_entries(const fs::path& folder,
                                      const std::function<bool(std::string_view)>& wanted = {});

}  // namespace gauntlet
