#include "core/sandbox/helper/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "core/sandbox/protocol.h"

namespace gauntlet::helper {
namespace {

constexpr int kMostDepth = 100;
constexpr mode_t kToList = S_IRUSR | S_IXUSR;
constexpr std::size_t kBatch = 256;  // names held at once while removing

// False for a folder that is not empty.
bool remove_entry(int folder, const std::string& name) {
  return ::unlinkat(folder, name.c_str(), 0) == 0 ||
         ::unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0;
}

}  // namespace

Scratch::Scratch(const Stage& stage, const Pass& pass)
    : stage_(stage),
      pass_(pass),
      work_(open_folder(stage.folder.get(), protocol::kWork)),
      temp_(open_folder(stage.folder.get(), protocol::kTemp)) {
  if (!work_ || !temp_) fail("open the work folder");
  if (sees_nameless_files()) entries_when_empty_ = measure(0).entries;
}

// Gives the owner that access first, if it was taken away.
Descriptor Scratch::open_folder(int parent, const std::string& name, mode_t access) const {
  const Descriptor found(
      ::openat(parent, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (::fstat(found.get(), &status) != 0) return Descriptor();
  if ((status.st_mode & access) != access) {
    pass_.call(SYS_fchmodat, AT_FDCWD, reinterpret_cast<long>(found.path().c_str()), S_IRWXU);
  }
  return Descriptor(::openat(found.get(), ".", O_RDONLY | O_CLOEXEC));
}

std::size_t Scratch::count_work_entries() const {
  return list_folder(work_.get(), SIZE_MAX).size();
}

// No program has been here yet, so there are only the files and folders that the library gave.
void Scratch::seal(int entry) const {
  for (const std::string& name : list_folder(entry, SIZE_MAX)) {
    seal(Descriptor(::openat(entry, name.c_str(), O_RDONLY | O_CLOEXEC)).get());
  }
  struct stat status {};
  check(::fstat(entry, &status), "look at the work folder");
  check(pass_.call(SYS_fchmod, entry, status.st_mode & 0555), "make the work folder read-only");
}

FileUsage Scratch::measure(std::int64_t most) const {
  FileUsage usage;
  if (sees_nameless_files()) {
    struct statfs status {};
    check(::fstatfs(work_.get(), &status), "measure the work folder");
    usage.bytes = static_cast<std::int64_t>(status.f_blocks - status.f_bfree) * status.f_bsize;
    usage.entries = static_cast<std::int64_t>(status.f_files - status.f_ffree);
    return usage;
  }
  for (const char* name : {protocol::kWork, protocol::kTemp}) {
    add_up(open_folder(stage_.folder.get(), name, kToList).get(), 0, most, usage);
  }
  return usage;
}

void Scratch::add_up(int folder, int depth, std::int64_t most, FileUsage& usage) const {
  if (depth > kMostDepth) usage.entries = most + 1;
  for (const std::string& name : list_folder(folder, most + 1)) {
    if (usage.entries > most) return;
    ++usage.entries;
    struct stat status {};
    if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    if (S_ISDIR(status.st_mode)) {
      add_up(open_folder(folder, name, kToList).get(), depth + 1, most, usage);
    } else {
      // Each of a file's names bears its share.
      usage.bytes += status.st_blocks * S_BLKSIZE /
                     std::max<std::int64_t>(1, static_cast<std::int64_t>(status.st_nlink));
    }
  }
}

std::vector<std::string> Scratch::leftovers(int folder) const {
  std::vector<std::string> names = list_folder(folder, kBatch);
  if (folder == temp_.get()) {
    for (const std::string& mount : stage_.temp_mounts) std::erase(names, mount);
  }
  return names;
}

bool Scratch::reclaim() const {
  const bool is_empty = sees_nameless_files() && measure(0).entries == entries_when_empty_;
  bool used = false;
  for (const int folder : {work_.get(), temp_.get()}) {
    struct stat status {};
    check(::fstat(folder, &status), "look at the work folder");
    if ((status.st_mode & ALLPERMS) != 0755) {
      check(pass_.call(SYS_fchmod, folder, 0755), "restore the work folder");
    }
    used = used || (!is_empty && !leftovers(folder).empty());
  }
  return used;
}

// Instead of descending, this moves each folder's subfolders up to the top, so any depth takes
// two descriptors and linear time.
void Scratch::empty(int top) const {
  std::uint64_t moved = 0;
  const auto move_up = [&](int folder, const std::string& name) {
    open_folder(folder, name);
    while (::renameat(folder, name.c_str(), top, std::to_string(++moved).c_str()) != 0) {
      if (errno != EEXIST && errno != ENOTEMPTY && errno != ENOTDIR && errno != EBUSY) {
        fail("empty the work folder");
      }
    }
  };
  for (std::vector<std::string> names; !(names = leftovers(top)).empty();) {
    for (const std::string& name : names) {
      if (remove_entry(top, name) || errno == ENOENT) continue;
      if (errno != ENOTEMPTY && errno != EEXIST) fail("empty the work folder");
      const Descriptor folder = open_folder(top, name);
      if (!folder) fail("empty the work folder");
      for (const std::string& child : list_folder(folder.get(), kBatch)) {
        if (!remove_entry(folder.get(), child)) move_up(folder.get(), child);
      }
    }
  }
}

void Scratch::clear() const {
  empty(work_.get());
  empty(temp_.get());
}

void Scratch::remove_stage() const {
  if (stage_.path.empty()) return;
  empty(stage_.folder.get());
  ::rmdir(stage_.path.c_str());
}

}  // namespace gauntlet::helper
