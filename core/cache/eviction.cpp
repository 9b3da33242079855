#include "core/cache/eviction.h"

#include <sys/stat.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include <boost/filesystem/directory.hpp>

#include "core/base/files.h"

namespace gauntlet {

Bytes disk_usage(const fs::path& folder) {
  constexpr std::uint64_t kStatBlock = 512;
  Bytes total;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    struct stat info {};
    if (::lstat(entry.path().c_str(), &info) == 0) total.count += info.st_blocks * kStatBlock;
  }
  return total;
}

Bytes evict(const fs::path& root, Bytes limit) {
  struct Entry {
    timespec used;
    Bytes size;
    fs::path folder;
  };
  std::vector<Entry> entries;
  Bytes total;
  for (const fs::path& area : list_folder(root)) {
    if (!fs::is_directory(fs::symlink_status(area))) continue;
    for (const fs::path& folder : list_folder(area)) {
      struct stat info {};
      if (::lstat(folder.c_str(), &info) != 0 || !S_ISDIR(info.st_mode)) continue;
      entries.push_back({info.st_mtim, disk_usage(folder), folder});
      total = total + entries.back().size;
    }
  }
  if (total <= limit) return total;
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.used.tv_sec, a.used.tv_nsec) < std::tie(b.used.tv_sec, b.used.tv_nsec);
  });
  for (const Entry& entry : entries) {
    if (total.count <= limit.count / 4 * 3) break;
    fs::remove_all(entry.folder);
    total.count -= entry.size.count;
  }
  return total;
}

}  // namespace gauntlet
