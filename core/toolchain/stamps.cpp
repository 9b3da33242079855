// A stamp holds a file's inode and its time of last status change, which no program can set back.
// So it tells an edit that keeps the size and the time of modification, and it never returns to an
// earlier value: what is stored under an outdated stamp is merely never found again.
#include "core/toolchain/stamps.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <memory>
#include <thread>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/toolchain/paths.h"

namespace gauntlet::toolchain {
namespace {

FileTime as_file_time(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + FileTime(time.tv_nsec);
}

// Calls `take` with the name and type of each entry, until it returns false.
template <typename Take>
bool each_entry(const std::string& folder, const Take& take) {
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
  if (!entries) return true;
  while (const dirent* entry = ::readdir(entries.get())) {
    const std::string_view name = entry->d_name;
    // These two change with every use, and no program's behaviour with them.
    if (name == "." || name == ".." || name == "__pycache__" || name == ".git") continue;
    if (!take(entry->d_name, entry->d_type)) return false;
  }
  return true;
}

// The files below a folder, or nothing if it has more than `most` entries.
std::optional<Words> walk(const std::string& top, const Words& skipped, std::size_t most) {
  std::set<std::pair<dev_t, ino_t>> visited;
  const auto is_new_folder = [&](const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 &&
           visited.emplace(status.st_dev, status.st_ino).second;
  };
  for (const std::string& folder : skipped) is_new_folder(folder);
  Words files;
  std::size_t count = 0;
  for (std::deque<std::string> folders = {top}; !folders.empty(); folders.pop_front()) {
    const std::string& folder = folders.front();
    if (!is_new_folder(folder)) continue;
    const bool whole = each_entry(folder, [&](const char* name, unsigned char type) {
      std::string path = folder + "/" + name;
      struct stat status {};
      const bool is_folder =
          type == DT_DIR ||
          (type != DT_REG && ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode));
      if (is_folder) {
        folders.push_back(std::move(path));
      } else {
        files.push_back(std::move(path));
      }
      return ++count <= most;
    });
    if (!whole) return std::nullopt;
  }
  return files;
}

}  // namespace

FileTime file_clock() {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return as_file_time(now);
}

Stamp stamp_now(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  if (S_ISDIR(status.st_mode)) return {Stamp::Kind::kFolder, "folder"};
  if (!S_ISREG(status.st_mode)) return {Stamp::Kind::kOther, "special"};

  // Some file systems count whole seconds, or pairs of them. A time far ahead is another machine's.
  const FileTime tick = status.st_ctim.tv_nsec == 0 ? std::chrono::seconds(2) : FileTime(1);
  const FileTime settled = as_file_time(status.st_ctim) + tick;
  if (file_clock() < settled && settled - file_clock() < tick + std::chrono::milliseconds(20)) {
    while (file_clock() < settled) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (::stat(path.c_str(), &status) != 0) return {};
  }
  const FileTime changed = as_file_time(status.st_ctim);
  return {Stamp::Kind::kFile,
          fmt::format("{} {} {} {}", status.st_ino, status.st_size,
                      as_file_time(status.st_mtim).count(), changed.count()),
          changed, static_cast<std::uint64_t>(status.st_size)};
}

Digest digest_of(const Footprint& footprint) {
  Hasher hasher;
  for (const auto& [watch, state] : footprint) {
    hasher.add({watch.c_str(), watch.size() + 1});
    hasher.add({state.c_str(), state.size() + 1});
  }
  return hasher.finish();
}

template <typename Value, typename Find>
const Value& Stamps::once(std::map<std::string, Value>& known, const std::string& key,
                          const Find& find) {
  const std::lock_guard lock(mutex_);
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, find()).first->second;
}

const Stamp& Stamps::of(const std::string& path) {
  return once(stamps_, path, [&] { return stamp_now(path); });
}

const Words& Stamps::listing(const std::string& folder) {
  return once(listings_, folder, [&] {
    Words names;
    each_entry(folder, [&](const char* name, unsigned char) {
      names.emplace_back(name);
      return true;
    });
    std::sort(names.begin(), names.end());
    return names;
  });
}

bool Stamps::is_within_size(const std::string& folder, std::size_t most) {
  return once(sizes_, fmt::format("{} {}", most, folder),
              [&] { return walk(folder, {own_.string()}, most).has_value(); });
}

const Tree& Stamps::tree(const std::string& path, const Words& skipped, const Words& extensions) {
  const bool plain = skipped.empty() && extensions.empty();
  return once(trees_, plain ? path : hash_fields(skipped) + hash_fields(extensions) + path, [&] {
    Tree tree{.files = {path}};
    if (of(path).is_folder()) {
      Words left_out = skipped;
      left_out.push_back(own_.string());
      tree.files = walk(path, left_out, SIZE_MAX).value_or(Words{});
      std::sort(tree.files.begin(), tree.files.end());
    }
    if (!extensions.empty()) {
      std::erase_if(tree.files, [&](const std::string& file) {
        return contains(extensions, extension_of(file));
      });
    }
    Footprint stamps;
    for (const std::string& file : tree.files) {
      const Stamp& stamp = of(file);
      stamps.emplace_hint(stamps.end(), file, stamp.text);
      tree.size += stamp.size;
      tree.changed = std::max(tree.changed, stamp.changed);
    }
    tree.digest = digest_of(stamps);
    return tree;
  });
}

const Words& Stamps::matches(const std::string& pattern) {
  return once(matches_, pattern, [&] { return paths_matching(pattern); });
}

const std::string& Stamps::state(const std::string& watch) {
  const std::string path = watch.substr(1);
  if (static_cast<Watch>(watch[0]) == Watch::kTree) return tree(path).digest;
  if (static_cast<Watch>(watch[0]) == Watch::kStamp || !of(path).is_file()) return of(path).text;
  return once(states_, path, [&]() -> std::string {
    try {
      return hash_file(path);
    } catch (const UserError&) {
      return "unreadable";
    }
  });
}

}  // namespace gauntlet::toolchain
