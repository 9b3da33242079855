#include "core/toolchain/build_store.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"

namespace gauntlet::toolchain {
namespace {

constexpr const char* kBuildFormat = "build 1";

}  // namespace

std::mutex& BuildStore::mutex_for(const Digest& key) {
  const std::lock_guard lock(mutex_);
  return busy_[key];
}

Built BuildStore::fetch(const std::string& area, const Digest& key,
                        const std::function<Built(const fs::path& folder)>& make) {
  const std::lock_guard lock(mutex_for(key));
  const fs::path entry =
      cache_.entry(area, hash_fields({kBuildFormat, key}), [&](const fs::path& draft) {
        fs::create_directory(draft / "files");
        fs::permissions(draft / "files", fs::perms(0755));
        const Built built = make(draft / "files");
        if (!built.accepted) write_file(draft / "rejection", built.message);
        if (!built.main_classes.empty())
          write_file(draft / "classes", join(built.main_classes, "\n"));
      });
  if (fs::exists(entry / "rejection")) return {false, read_file(entry / "rejection")};
  Built built{.folder = entry / "files"};
  if (fs::exists(entry / "classes")) built.main_classes = split_lines(read_file(entry / "classes"));
  return built;
}

}  // namespace gauntlet::toolchain
