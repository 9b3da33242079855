// Every command holds a shared lock on ROOT/lock while it runs. One that can make the lock
// exclusive as it ends is alone, and so may clear what killed commands left and evict entries.
//
// An entry is AREA/KEY/content beside AREA/KEY/seal, which lists its files' sizes and times. An
// entry that no longer matches its seal is made again, so a damaged build never gives a verdict.
// ROOT/usage is a running estimate of the size, which spares most commands from measuring it.
#include "core/cache/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <optional>

#include <boost/filesystem/directory.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cache/eviction.h"
#include "core/config/node.h"

namespace gauntlet {
namespace {

std::string seal_of(const fs::path& content) {
  std::vector<std::string> lines;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(content)) {
    struct stat info {};
    if (::lstat(entry.path().c_str(), &info) != 0 || !S_ISREG(info.st_mode)) continue;
    lines.push_back(fmt::format("{} {}.{} {}", info.st_size, info.st_mtim.tv_sec,
                                info.st_mtim.tv_nsec, entry.path().c_str() + content.size()));
  }
  std::sort(lines.begin(), lines.end());
  return "format 1\n" + join(lines, "\n");
}

bool is_intact(const fs::path& entry) {
  return fs::is_regular_file(entry / "seal") && fs::is_directory(entry / "content") &&
         read_file(entry / "seal") == seal_of(entry / "content");
}

void mark_used(const fs::path& folder) { ::utimensat(AT_FDCWD, folder.c_str(), nullptr, 0); }

// The shared lock, or no descriptor if the folder cannot be written.
Fd join_cache(const fs::path& root) {
  boost::system::error_code ignored;
  if (::mkdir(root.c_str(), 0700) != 0 && errno == ENOENT) {
    fs::create_directories(root.parent_path(), ignored);
    ::mkdir(root.c_str(), 0700);
  }
  if (::access(root.c_str(), W_OK) != 0) return {};
  Fd lock(::open((root / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock) ::flock(lock.get(), LOCK_SH);
  return lock;
}

}  // namespace

struct Cache::State {
  std::optional<TempDir> stand_in;
  fs::path root;
  bool reuse = true;
  Bytes limit;
  Fd lock;
  std::atomic<std::uint64_t> added = 0;
  std::mutex mutex;
  std::optional<TempDir> scratch;

  void leave() {
    scratch.reset();
    const fs::path ledger = root / "usage";
    Bytes usage{added};
    if (fs::exists(ledger)) usage.count += parse_count(read_file(ledger)).value_or(limit.count);
    const bool alone = ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0;
    if (alone && fs::exists(root / "tmp") && !fs::is_empty(root / "tmp"))
      fs::remove_all(root / "tmp");
    const bool evicting = alone && usage > limit;
    if (evicting) usage = evict(root, limit);
    if (evicting || added > 0) {
      // In place and at a fixed width: replacing a file makes ext4 wait for the disk.
      const Fd file(::open(ledger.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
      write_all(file, fmt::format("{:020}\n", usage.count), ledger);
    }
  }
};

fs::path Cache::default_root() {
  const char* cache_home = std::getenv("XDG_CACHE_HOME");
  if (cache_home != nullptr && *cache_home != '\0') return fs::absolute(cache_home) / "gauntlet";
  const char* home = std::getenv("HOME");
  return fs::absolute(home != nullptr && *home != '\0' ? home : "/nonexistent") / ".cache/gauntlet";
}

Bytes Cache::size_limit() {
  const char* limit = std::getenv("GAUNTLET_CACHE_LIMIT");
  if (limit == nullptr || *limit == '\0') return mebibytes(10240);
  return Node::scalar(limit, {"GAUNTLET_CACHE_LIMIT"}).as_bytes();
}

Cache::Cache(const fs::path& root, bool reuse) : state_(std::make_unique<State>()) {
  state_->root = fs::absolute(root);
  state_->reuse = reuse;
  state_->limit = size_limit();
  state_->lock = join_cache(state_->root);
  if (!state_->lock) {
    note(
        fmt::format("cannot write the cache {}, so nothing is kept; set XDG_CACHE_HOME to a "
                    "folder of your own",
                    root.string()));
    state_->root = state_->stand_in.emplace().path();
  }
}

Cache::~Cache() {
  try {
    if (state_->lock) state_->leave();
  } catch (const std::exception& error) {
    note(fmt::format("could not tidy the cache: {}", error.what()));
  }
}

bool Cache::reuse() const { return state_->reuse; }

const fs::path& Cache::root() const { return state_->root; }

bool Cache::is_temporary() const { return state_->stand_in.has_value(); }

fs::path Cache::entry(std::string_view area, std::string_view key,
                      const std::function<void(const fs::path& folder)>& fill) {
  const fs::path entry = (reuse() ? root() : scratch()) / std::string(area) / std::string(key);
  // What is made afresh may differ from the kept entry, which then must not come back.
  if (!reuse()) ::unlink((root() / std::string(area) / std::string(key) / "seal").c_str());
  if (is_intact(entry)) {
    mark_used(entry);
    return entry / "content";
  }

  const TempDir work(scratch());
  const fs::path draft = work.path() / "entry";
  fs::create_directories(draft / "content");
  fill(draft / "content");
  write_all(open_for_writing(draft / "seal"), seal_of(draft / "content"), draft / "seal");
  if (reuse()) grew(disk_usage(draft));

  fs::create_directories(entry.parent_path());
  // If another thread or command was quicker, its entry serves as well as ours.
  if (::rename(draft.c_str(), entry.c_str()) != 0 && !is_intact(entry)) {
    ::rename(entry.c_str(), (work.path() / "damaged").c_str());
    if (::rename(draft.c_str(), entry.c_str()) != 0 && errno != ENOTEMPTY) {
      throw_errno("write " + entry.string());
    }
  }
  return entry / "content";
}

fs::path Cache::place(std::string_view area, std::string_view key) {
  fs::path folder = root() / std::string(area) / std::string(key);
  fs::create_directories(folder);
  mark_used(folder);
  return folder;
}

void Cache::grew(Bytes amount) { state_->added += amount.count; }

const fs::path& Cache::scratch() {
  const std::lock_guard lock(state_->mutex);
  if (!state_->scratch) {
    fs::create_directory(root() / "tmp");
    state_->scratch.emplace(root() / "tmp");
  }
  return state_->scratch->path();
}

}  // namespace gauntlet
