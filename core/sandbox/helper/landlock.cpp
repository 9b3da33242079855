#include "core/sandbox/helper/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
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

Landlock::Landlock(const View& view)
    : version_(
          check(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
                "use Landlock")),
      handled_(kFirstVersion | (version_ >= 2 ? kRefer : 0) | (version_ >= 3 ? kTruncate : 0)) {
  for (const std::string& path : view.visible) {
    char real[PATH_MAX];
    if (::realpath(path.c_str(), real) != nullptr) allow_reading(real, view.hidden);
  }
  for (const char* path : {"/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo",
                           "/proc/meminfo", "/proc/stat"}) {
    allow(path, LANDLOCK_ACCESS_FS_READ_FILE);
  }
  for (const char* path : {"/dev/null", "/dev/full"}) allow(path, kForFiles);
}

void Landlock::allow_stage(const Stage& stage) {
  allow(stage.shown, kRead);
  allow(stage.work, ~kDevices);
  allow(stage.temp, ~kDevices);
}

void Landlock::allow(const std::string& path, std::uint64_t access) {
  Descriptor file(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (::fstat(file.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
  if (!S_ISDIR(status.st_mode)) access &= kForFiles;
  rules_.push_back({std::move(file), access & handled_});
}

// Landlock can only allow, so a folder with something hidden in it is allowed child by child.
void Landlock::allow_reading(const std::string& path, const std::vector<std::string>& hidden) {
  const auto below = [&](const std::string& secret) {
    return secret != path && is_within(secret, path);
  };
  if (std::ranges::none_of(hidden, below)) return allow(path, kRead);
  if (!read_link(path).empty()) return;
  for (const std::string& name : list_folder(path)) {
    const std::string child = path + "/" + name;
    if (std::ranges::count(hidden, child) == 0) allow_reading(child, hidden);
  }
}

bool Landlock::enforce() const {
  const RulesetAttributes attributes{.files = handled_, .scoped = version_ >= 6 ? kScopeAll : 0};
  const Descriptor ruleset(
      ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0));
  const Descriptor self(::open("/proc/self", O_PATH | O_CLOEXEC));
  const auto add = [&](const Rule& rule) {
    return add_rule(ruleset.get(), rule.path.get(), rule.access);
  };
  return ruleset && self && add_rule(ruleset.get(), self.get(), kRead) &&
         std::ranges::all_of(rules_, add) &&
         ::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

}  // namespace gauntlet::helper
