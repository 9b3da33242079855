#include "core/sandbox/helper/broker.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <climits>
#include <csignal>

namespace gauntlet::helper {
namespace {

constexpr seccomp_notif_resp kGoAhead{.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};

seccomp_notif_resp outcome(long result) {
  return result < 0 ? seccomp_notif_resp{.error = -errno} : seccomp_notif_resp{.val = result};
}

std::string caller_file(const seccomp_notif& call, const std::string& name) {
  return "/proc/" + std::to_string(call.pid) + "/" + name;
}

std::string caller_descriptor(const seccomp_notif& call, std::uint64_t argument) {
  const int fd = static_cast<int>(argument);
  return caller_file(call, fd == AT_FDCWD ? "cwd" : "fd/" + std::to_string(fd));
}

bool read_memory(const seccomp_notif& call, std::uint64_t address, void* into, std::size_t size) {
  const Descriptor memory(::open(caller_file(call, "mem").c_str(), O_RDONLY | O_CLOEXEC));
  return ::pread(memory.get(), into, size, static_cast<off_t>(address)) > 0;
}

std::string caller_path(const seccomp_notif& call, std::uint64_t folder, std::uint64_t address) {
  char path[PATH_MAX + 1] = {};
  if (!read_memory(call, address, path, PATH_MAX)) return "";
  constexpr std::string_view kSelf = "/proc/self/";
  if (std::string_view(path).starts_with(kSelf)) return caller_file(call, path + kSelf.size());
  return path[0] == '/' ? path : caller_descriptor(call, folder) + "/" + path;
}

// Signals stay within the run, which is one process group.
seccomp_notif_resp send_signal(const seccomp_notif& call) {
  const auto target = static_cast<pid_t>(call.data.args[0]);
  const pid_t group = ::getpgid(static_cast<pid_t>(call.pid));
  const bool own = target > 0 ? ::getpgid(target) == group : target == 0 || target == -group;
  return own ? kGoAhead : seccomp_notif_resp{.error = -ESRCH};
}

// The kernel drops the CPU time of children whose parent has said that it will not wait for them.
seccomp_notif_resp handle_children(const seccomp_notif& call) {
  struct {
    sighandler_t handler;
    unsigned long flags;
  } action{};
  const bool harmless = read_memory(call, call.data.args[1], &action, sizeof action) &&
                        action.handler != SIG_IGN && (action.flags & SA_NOCLDWAIT) == 0;
  return harmless ? kGoAhead : outcome(0);
}

}  // namespace

void Broker::answer(pid_t parent) const {
  seccomp_notif call{};
  if (::ioctl(fd(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;  // the caller was interrupted
  seccomp_notif_resp response = decide(call, parent);
  response.id = call.id;
  ::ioctl(fd(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

seccomp_notif_resp Broker::decide(const seccomp_notif& call, pid_t parent) const {
  const auto& arguments = call.data.args;
  switch (call.data.nr) {
    case SCMP_SYS(kill):
    case SCMP_SYS(tkill):
    case SCMP_SYS(tgkill):
      return send_signal(call);
    case SCMP_SYS(clone):
    case SCMP_SYS(prctl):
      return static_cast<pid_t>(call.pid) == parent ? kGoAhead
                                                    : seccomp_notif_resp{.error = -EPERM};
    case SCMP_SYS(rt_sigaction):
      return handle_children(call);
    case SCMP_SYS(chmod):
      return change_mode(caller_path(call, AT_FDCWD, arguments[0]), arguments[1]);
    case SCMP_SYS(fchmod):
      return change_mode(caller_descriptor(call, arguments[0]), arguments[1]);
    case SCMP_SYS(fchmodat):
      return change_mode(caller_path(call, arguments[0], arguments[1]), arguments[2]);
    case SCMP_SYS(open):
      return open_nameless_file(call, arguments[1]);
    case SCMP_SYS(openat):
      return open_nameless_file(call, arguments[2]);
    default:
      return {.error = -ENOSYS};
  }
}

seccomp_notif_resp Broker::change_mode(const std::string& path, std::uint64_t mode) const {
  const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!file) return outcome(-1);
  const std::string handle = file.path();
  const std::string real = read_link(handle);
  if (!is_within(real, stage_.work) && !is_within(real, stage_.temp)) return {.error = -EPERM};
  return outcome(pass_.call(SYS_fchmodat, AT_FDCWD, reinterpret_cast<long>(handle.c_str()),
                            static_cast<long>(mode & 0777)));
}

// tmpfile() asks for one in /tmp, whatever TMPDIR says.
seccomp_notif_resp Broker::open_nameless_file(const seccomp_notif& call,
                                              std::uint64_t flags) const {
  const auto kept = static_cast<long>(flags & (O_ACCMODE | O_EXCL | O_APPEND));
  const Descriptor file(pass_.call(SYS_openat, AT_FDCWD,
                                   reinterpret_cast<long>(stage_.temp.c_str()),
                                   kept | O_TMPFILE | O_CLOEXEC, 0600));
  if (!file) return outcome(-1);
  seccomp_notif_addfd gift{.id = call.id,
                           .srcfd = static_cast<std::uint32_t>(file.get()),
                           .newfd_flags = static_cast<std::uint32_t>(flags & O_CLOEXEC)};
  return outcome(::ioctl(fd(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
}

}  // namespace gauntlet::helper
