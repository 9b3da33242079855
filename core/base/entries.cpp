#include "core/base/entries.h"

#include <algorithm>

#include <boost/filesystem/directory.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {

std::vector<FolderEntry> list_entries(const fs::path& folder,
                                      const std::function<bool(std::string_view)>& wanted) {
  using Kind = FolderEntry::Kind;
  boost::system::error_code error;
  const fs::directory_iterator children(folder, error);
  if (error) throw UserError(fmt::format("cannot list {}: {}", folder.string(), error.message()));
  std::vector<FolderEntry> entries;
  for (const fs::directory_entry& child : children) {
    const std::string_view path = child.path().native();
    if ((wanted && !wanted(path.substr(path.rfind('/') + 1))) || is_litter(child.path())) continue;
    // The listing itself tells these, on most file systems.
    const fs::file_type type = child.status(error).type();
    entries.push_back({child.path(),
                       type == fs::regular_file     ? Kind::kFile
                       : type == fs::directory_file ? Kind::kFolder
                                                    : Kind::kOther,
                       fs::is_symlink(child.symlink_status(error))});
  }
  std::ranges::sort(entries, natural_less, [](const FolderEntry& entry) -> std::string_view {
    return entry.path.native();
  });
  return entries;
}

}  // namespace gauntlet
