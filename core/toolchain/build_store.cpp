// An entry holds the folder "files" and the file "record": NUL-separated fields that give the
// outcome, the message, the main classes, and each file's name, stamp and hash, with a hash of all
// that at the end. A file is read again only if its stamp (size and time) has changed.
#include "core/toolchain/build_store.h"

#include <sys/stat.h>

#include <optional>

#include <boost/filesystem/directory.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::string_view kFormat = "build 1";
constexpr std::string_view kSeparator("\0", 1);
constexpr int kMostRebuilds = 100;

std::string stamp_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

void write_record(const fs::path& entry, const Built& built) {
  std::vector<std::string> fields = {built.accepted ? "accepted" : "rejected",
                                     replace_all(built.message, kSeparator, ""),
                                     join(built.main_classes, " ")};
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(entry / "files")) {
    if (!fs::is_regular_file(file.symlink_status())) continue;
    fields.insert(fields.end(), {file.path().lexically_relative(entry).string(),
                                 stamp_of(file.path()), hash_file(file.path())});
  }
  fields.push_back(hash_fields(fields));
  write_file(entry / "record", join(fields, kSeparator));
}

std::optional<Built> read_record(const fs::path& entry) {
  if (!fs::is_regular_file(entry / "record")) return std::nullopt;
  std::vector<std::string> fields = split(read_file(entry / "record"), '\0');
  if (fields.size() % 3 != 1 || fields.size() < 4) return std::nullopt;
  const Digest seal = fields.back();
  fields.pop_back();
  if (hash_fields(fields) != seal) return std::nullopt;
  for (std::size_t at = 3; at < fields.size(); at += 3) {
    const fs::path file = entry / fields[at];
    if (stamp_of(file) == fields[at + 1]) continue;
    if (!fs::is_regular_file(file) || hash_file(file) != fields[at + 2]) return std::nullopt;
  }
  return Built{fields[0] == "accepted", fields[1], split_words(fields[2]), entry / "files"};
}

}  // namespace

std::mutex& BuildStore::mutex_for(const Digest& key) {
  const std::lock_guard lock(mutex_);
  return busy_[key];
}

Built BuildStore::fetch(const std::string& area, const Digest& key,
                        const std::function<Built(const fs::path& folder)>& make) {
  const std::lock_guard lock(mutex_for(key));
  // A damaged entry may be in another command's use, so it is passed over and left to be evicted.
  for (int attempt = 0; attempt < kMostRebuilds; ++attempt) {
    const Digest slot = hash_fields({std::string(kFormat), key, std::to_string(attempt)});
    const fs::path entry = cache_.entry(area, slot, [&](const fs::path& folder) {
      fs::create_directory(folder / "files");
      fs::permissions(folder / "files", fs::perms(0755));
      write_record(folder, make(folder / "files"));
    });
    if (std::optional<Built> built = read_record(entry)) return *built;
  }
  throw ToolError("builds in the cache keep getting damaged; remove " + cache_.root().string());
}

}  // namespace gauntlet::toolchain
