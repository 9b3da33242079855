#include "core/sandbox/helper/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>

namespace gauntlet::helper {
namespace {

// Debian 12's headers stop at version 2 of the interface.
constexpr std::uint64_t kRefer = 1 << 13;     // version 2
constexpr std::uint64_t kTruncate = 1 << 14;  // version 3
constexpr std::uint64_t kScopeAll = 3;        // version 6: abstract sockets and signals
struct RulesetAttributes {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scoped;
};

constexpr std::uint64_t kFirstVersion = kRefer - 1;
constexpr std::uint64_t kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kForFiles = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                    LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr std::uint64_t kDevices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

bool add_rule(int ruleset, int path, std::uint64_t access) {
  const landlock_path_beneath_attr rule{access, path};
  return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

int signal_fence() {
  constexpr RulesetAttributes kAttributes{.scoped = kScopeAll};
  static const Descriptor fence(
      ::syscall(SYS_landlock_create_ruleset, &kAttributes, sizeof kAttributes, 0));
  return fence.get();
}

Landlock::Landlock(const View& view) {
  const long version =
      check(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
            "use Landlock");
  helper_.handled = kRead | (version >= 2 ? kRefer : 0);
  program_.handled = kFirstVersion | helper_.handled | (version >= 3 ? kTruncate : 0);
  program_.scoped = version >= 6 ? kScopeAll : 0;

  for (const std::string& path : view.visible) {
    char real[PATH_MAX];
    if (::realpath(path.c_str(), real) == nullptr) continue;
    helper_.allow_reading(real, view.hidden);
    if (!is_within(real, "/usr") || path == "/usr") program_.allow(real, kRead);
  }
  helper_.allow("/dev", LANDLOCK_ACCESS_FS_READ_FILE);
  for (const char* path : kReadableSpecials) program_.allow(path, LANDLOCK_ACCESS_FS_READ_FILE);
  for (const char* path : kWritableSpecials) program_.allow(path, kForFiles);
}

void Landlock::confine_helper(const Stage& stage) {
  program_.allow(stage.shown, kRead);
  program_.allow(stage.work, ~kDevices);
  program_.allow(stage.temp, ~kDevices);
  helper_.allow(stage.path, kRead | kRefer);
  if (!helper_.enforce("/proc")) fail("enforce Landlock rules");
  helper_.rules.clear();
}

bool Landlock::confine_program(const char* processes) const { return program_.enforce(processes); }

void Landlock::confine_spawner() {
  if (!brokers_paths_) return;
  // The Broker hands a program its own processes in /proc.
  if (!program_.enforce(nullptr)) fail("enforce Landlock rules");
  program_.rules.clear();  // or every start would copy and close their descriptors
}

bool Landlock::guards_truncation() const { return (program_.handled & kTruncate) != 0; }

void Landlock::Layer::allow(const std::string& path, std::uint64_t access) {
  Descriptor file(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!file && errno == EMFILE) fail("open " + path);
  struct stat status {};
  if (::fstat(file.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
  if (!S_ISDIR(status.st_mode)) access &= kForFiles;
  rules.push_back({std::move(file), access & handled});
}

// Landlock can only allow, so a folder with something hidden in it is allowed child by child.
void Landlock::Layer::allow_reading(const std::string& path,
                                    const std::vector<std::string>& hidden) {
  const auto below = [&](const std::string& secret) {
    return secret != path && is_within(secret, path);
  };
  if (std::ranges::none_of(hidden, below)) return allow(path, kRead);
  for (const std::string& name : list_folder(path)) {
    const std::string child = path + "/" + name;
    if (std::ranges::count(hidden, child) == 0) allow_reading(child, hidden);
  }
}

Descriptor Landlock::Layer::ruleset(const char* processes) const {
  const RulesetAttributes attributes{.files = handled, .scoped = scoped};
  Descriptor made(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0));
  const auto add = [&](const Rule& rule) {
    return add_rule(made.get(), rule.path.get(), rule.access);
  };
  const auto add_processes = [&] {
    return add({Descriptor(::open(processes, O_PATH | O_CLOEXEC)), kRead});
  };
  const bool whole =
      made && (processes == nullptr || add_processes()) && std::ranges::all_of(rules, add);
  return whole ? std::move(made) : Descriptor();
}

bool Landlock::Layer::enforce(const char* processes) const {
  const Descriptor made = ruleset(processes);
  return made && ::syscall(SYS_landlock_restrict_self, made.get(), 0) == 0;
}

}  // namespace gauntlet::helper
