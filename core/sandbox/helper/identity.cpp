#include "core/sandbox/helper/identity.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "core/sandbox/helper/system.h"
#include "core/sandbox/protocol.h"

namespace gauntlet::helper {
namespace {

using protocol::kNobody;

// A map that gives each of our own ids its own number. Empty if "nobody" is not among them.
std::string identity_map(const std::string& name) {
  std::string map;
  bool has_nobody = false;
  for (const std::string& line : split(read_file("/proc/self/" + name), '\n')) {
    const std::vector<std::string> range = split(line, ' ');
    map += range.at(0) + " " + range.at(0) + " " + range.at(2) + "\n";
    has_nobody |= kNobody - std::stoul(range.at(0)) < std::stoul(range.at(2));
  }
  return has_nobody ? map : "";
}

}  // namespace

void map_ids(pid_t child) {
  const std::string folder = "/proc/" + std::to_string(child) + "/";
  const auto keep_all = [&](const std::string& name) {
    const std::string map = ::geteuid() == 0 ? identity_map(name) : "";
    return !map.empty() && write_file(folder + name, map);
  };
  const auto keep_own = [&](const std::string& name, unsigned id) {
    return write_file(folder + name, std::to_string(kNobody) + " " + std::to_string(id) + " 1");
  };
  const bool users = keep_all("uid_map") || keep_own("uid_map", ::geteuid());
  if (!users) fail("map a user into the namespace");
  const bool groups = keep_all("gid_map") || (write_file(folder + "setgroups", "deny") &&
                                              keep_own("gid_map", ::getegid()));
  if (!groups) fail("map a group into the namespace");
}

bool leave_root() {
  if (::geteuid() != 0) return false;
  // The second bit also makes access() see a capability that is lent.
  constexpr long kBits = SECBIT_NOROOT | SECBIT_NO_SETUID_FIXUP;
  // In a container that allows none of this, root stays root, as an ordinary user stays themselves.
  return ::prctl(PR_SET_SECUREBITS, kBits) == 0 && ::setgroups(0, nullptr) == 0 &&
         ::setresgid(kNobody, kNobody, kNobody) == 0 && ::setresuid(kNobody, kNobody, kNobody) == 0;
}

void drop_capabilities(bool lend_file_access) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct sets[2]{};
  check(::syscall(SYS_capget, &header, sets), "read capabilities");
  const std::uint32_t kept = lend_file_access ? sets[0].permitted & 1U << CAP_DAC_OVERRIDE : 0;
  sets[0] = {kept, kept, kept};
  sets[1] = {};
  check(::syscall(SYS_capset, &header, sets), "drop capabilities");
  if (kept != 0) {
    check(::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0L, 0L),
          "lend file access");
  }
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), "forbid new privileges");
}

}  // namespace gauntlet::helper
