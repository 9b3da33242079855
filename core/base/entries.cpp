#include "core/base/entries.h"

#include <dirent.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

using Kind = FolderEntry::Kind;

// The listing itself tells the type of all but links, on most file systems. Boost drops it.
FolderEntry entry_of(fs::path path, unsigned char type) {
  if (type == DT_REG || type == DT_DIR)
    return {std::move(path), type == DT_REG ? Kind::kFile : Kind::kFolder};
  boost::system::error_code broken_link;
  const fs::file_status status = fs::status(path, broken_link);
  const bool is_link = fs::is_symlink(path, broken_link);
  return {std::move(path),
          fs::is_regular_file(status) ? Kind::kFile
          : fs::is_directory(status)  ? Kind::kFolder
                                      : Kind::kOther,
          is_link};
}

}  // namespace

std::vector<FolderEntry> list_entries(const fs::path& folder,
                                      const std::function<bool(std::string_view)>& wanted) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
  std::vector<FolderEntry> entries;
  while (stream) {
    errno = 0;
    const dirent* child = ::readdir(stream.get());
    if (child == nullptr) break;
    if (wanted && !wanted(child->d_name)) continue;
    fs::path path = folder / child->d_name;
    if (!is_litter(path)) entries.push_back(entry_of(std::move(path), child->d_type));
  }
  if (const int error = errno; error != 0) {
    throw UserError(
        fmt::format("cannot list {}: {}", folder.string(), std::generic_category().message(error)));
  }
  std::ranges::sort(entries, natural_less, [](const FolderEntry& entry) -> std::string_view {
    return entry.path.native();
  });
  return entries;
}

}  // namespace gauntlet
