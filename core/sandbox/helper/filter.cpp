// Three filters are stacked, and the strictest answer wins. The first lists what a program may call
// at all; anything else, which includes whatever later kernels add, is "not implemented". The
// second takes away certain uses of those calls, and the third sends some to the Broker.

#include "core/sandbox/helper/filter.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <csignal>
#include <memory>
#include <vector>

#include "core/sandbox/helper/path_calls.h"

namespace gauntlet::helper {
namespace {

constexpr const char* kAllowed =
    // Descriptors. Without sendmsg, splice and their like, no data can rest where we cannot see it.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close dup dup2 "
    "dup3 pipe pipe2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd4 timerfd_create timerfd_settime "
    "timerfd_gettime sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt "
    // Files.
    "open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat "
    "faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir "
    "unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod mknodat "
    "truncate ftruncate umask chmod fchmod fchmodat "
    // Memory.
    "brk mmap munmap mremap mprotect madvise msync membarrier "
    // Threads and processes.
    "clone fork vfork execve execveat exit exit_group wait4 waitid futex set_tid_address rseq "
    "set_robust_list arch_prctl personality sched_yield sched_getaffinity sched_getparam getcpu "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority getrlimit "
    "setrlimit getrusage times getpid getppid gettid getpgid getpgrp getsid setpgid getuid geteuid "
    "getgid getegid getresuid getresgid getgroups capget landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self setuid setgid setreuid setregid setresuid setresgid "
    // Signals and time.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait pause "
    "sigaltstack restart_syscall kill tkill tgkill alarm getitimer setitimer timer_create "
    "timer_settime timer_gettime timer_getoverrun timer_delete nanosleep clock_nanosleep time "
    "clock_gettime clock_getres gettimeofday uname sysinfo getrandom";

// These succeed and do nothing. Locks on system files would carry messages between workers, and
// Landlock does not guard owners and times.
constexpr const char* kIgnored =
    "flock fsync fdatasync fadvise64 chown fchown lchown fchownat utime utimes futimesat utimensat";

constexpr std::uint64_t kInt = 0xffffffff;  // the kernel ignores the rest of an int argument

scmp_arg_cmp bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
scmp_arg_cmp is(unsigned argument, std::uint64_t value) { return {argument, SCMP_CMP_EQ, value}; }
scmp_arg_cmp is_not(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_NE, value};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) fail("create a seccomp filter");
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    seccomp_attr_set(context_.get(), SCMP_FLTATR_API_SYSRAWRC, 1);
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_SSB, 1);  // run at the usual speed
  }

  // Calls that this processor lacks are passed over.
  void add(std::uint32_t action, const char* calls, std::initializer_list<scmp_arg_cmp> when = {}) {
    for (const std::string& call : split(calls, ' ')) {
      add(action, seccomp_syscall_resolve_name(call.c_str()), when);
    }
  }

  void add(std::uint32_t action, int call, std::initializer_list<scmp_arg_cmp> when) {
    if (call < 0) return;
    errno = -seccomp_rule_add_array(context_.get(), action, call, when.size(), when.begin());
    if (errno != 0) fail("add a seccomp rule for call " + std::to_string(call));
  }

  bool load() {
    errno = -seccomp_load(context_.get());
    return errno == 0;
  }

  // Empty, with errno set, on failure. libseccomp 2.5 does not know the flag, from Linux 5.19, by
  // which no signal takes a call away from the Broker while that works on it.
  Descriptor load_with_listener() {
    const Descriptor file(check(::memfd_create("filter", MFD_CLOEXEC), "create a file in memory"));
    errno = -seccomp_export_bpf(context_.get(), file.get());
    if (errno != 0) return Descriptor();
    std::vector<sock_filter> code(::lseek(file.get(), 0, SEEK_CUR) / sizeof(sock_filter));
    check(::pread(file.get(), code.data(), code.size() * sizeof(sock_filter), 0), "read a filter");
    const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
    const auto load = [&](unsigned long more) {
      return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                       SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW | more,
                       &program);
    };
    constexpr unsigned long kWaitKillably = 1 << 5;
    const long listener = load(kWaitKillably);
    return Descriptor(listener < 0 && errno == EINVAL ? load(0) : listener);
  }

 private:
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

Filter allowed_calls(const Pass& pass) {
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));
  filter.add(SCMP_ACT_ALLOW, kAllowed);
  filter.add(SCMP_ACT_ERRNO(0), kIgnored);
  filter.add(SCMP_ACT_ERRNO(EPERM), "socket setsid setpriority sched_setaffinity ptrace");
  filter.add(SCMP_ACT_ERRNO(EINVAL), "sendfile");
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP),
             "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr "
             "lsetxattr fsetxattr");
  filter.add(SCMP_ACT_ALLOW, "prlimit64", {is(0, 0)});
  filter.add(SCMP_ACT_ALLOW, "close_range", {bits(2, CLOSE_RANGE_UNSHARE, 0)});
  // A datagram socket could send to any other by name.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.add(SCMP_ACT_ALLOW, "socketpair", {is(0, AF_UNIX), bits(1, 0xf, type)});
  }
  for (const std::uint64_t request : std::initializer_list<std::uint64_t>{
           TCGETS, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
           SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD}) {
    filter.add(SCMP_ACT_ALLOW, "ioctl", {bits(1, kInt, request)});
  }
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL,
                            F_GETPIPE_SZ, F_GETLK, F_OFD_GETLK}) {
    filter.add(SCMP_ACT_ALLOW, "fcntl", {bits(1, kInt, command)});
  }
  for (const int command : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW}) {
    filter.add(SCMP_ACT_ERRNO(0), "fcntl", {bits(1, kInt, command)});
  }
  for (const int option :
       {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_DUMPABLE, PR_SET_VMA}) {
    filter.add(SCMP_ACT_ALLOW, "prctl", {bits(0, kInt, option)});
  }
  filter.add(SCMP_ACT_ALLOW, "prctl", {bits(0, kInt, PR_SET_PDEATHSIG), is(1, SIGKILL)});
  filter.add(SCMP_ACT_ALLOW, "fcntl prctl prlimit64 sendmsg memfd_create",
             {is(Pass::kArgument, pass.secret())});
  return filter;
}

void guard_memory(Filter& filter) {
  // Such pages stay when they are unmapped in part, and then belong to no process.
  filter.add(SCMP_ACT_ERRNO(EPERM), "mmap",
             {bits(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)});
  filter.add(SCMP_ACT_ERRNO(EPERM), "mmap", {bits(3, MAP_HUGETLB, MAP_HUGETLB)});

  // The kernel refuses a request for more than the machine has, and the crash that follows would
  // hide the cause. This is the only rule that kills, so SIGSYS means "too much memory".
  const std::uint64_t all = machine_memory_bytes();
  filter.add(SCMP_ACT_KILL_PROCESS, "mmap",
             {{1, SCMP_CMP_GT, all},
              bits(2, PROT_WRITE, PROT_WRITE),
              bits(3, MAP_NORESERVE | MAP_SHARED | MAP_HUGETLB, 0)});
  filter.add(SCMP_ACT_KILL_PROCESS, "mremap", {{2, SCMP_CMP_GT, all}});
}

void guard_processes(Filter& filter, bool may_fork, const Pass& pass) {
  const std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
  filter.add(refuse, "setpgid", {is_not(Pass::kArgument, pass.secret())});
  filter.add(refuse, "clone", {bits(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  // A thread with descriptors of its own would hide them from the count.
  filter.add(refuse, "clone", {bits(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)});
  if (may_fork) return;
  filter.add(refuse, "fork vfork");
  filter.add(
      refuse, "clone",
      {bits(0, CLONE_THREAD | CLONE_PARENT, 0), is_not(Pass::kCloneArgument, pass.secret())});
}

// A warm parent forks, and closes itself to other processes. It holds no pass, which its children
// would inherit, so the Broker knows it by its id.
void guard_parents(Filter& filter, std::uint32_t action) {
  filter.add(action, "clone", {bits(0, CLONE_THREAD | CLONE_PARENT, CLONE_PARENT)});
  filter.add(action, "prctl", {bits(0, kInt, PR_SET_DUMPABLE), is_not(1, 1)});
}

// Without the signal fence, a parent blocks the signals that it can, and the Broker refuses the
// rest. If it heard of them all, a timer could make any program's raise() fail with EINTR.
void broker_fatal_signals(Filter& filter, const Pass& pass) {
  const scmp_arg_cmp from_program = is_not(Pass::kArgument, pass.secret());
  for (const auto& [calls, signal] : {std::pair{"kill tkill", 1U}, std::pair{"tgkill", 2U}}) {
    for (const scmp_arg_cmp& fatal :
         {is(signal, SIGKILL), is(signal, SIGSTOP), scmp_arg_cmp{signal, SCMP_CMP_GT, SIGSYS}}) {
      filter.add(SCMP_ACT_NOTIFY, calls, {fatal, from_program});
    }
  }
}

// What namespaces would cover and Landlock, in some or all of its versions, does not.
void guard_machine(Filter& filter, const Landlock& landlock) {
  if (!landlock.guards_truncation()) filter.add(SCMP_ACT_ERRNO(EACCES), "truncate");
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    filter.add(SCMP_ACT_ERRNO(EACCES), call,
               {bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
    // This is neither reading nor writing, but lseek would tell the size.
    filter.add(SCMP_ACT_ERRNO(EACCES), call, {bits(flags, O_ACCMODE, O_ACCMODE)});
  }
  // This thread, alone of the helper's, is within the scope of a program's signals.
  filter.add(SCMP_ACT_ERRNO(ESRCH), "kill tkill", {bits(0, kInt, ::gettid())});
  filter.add(SCMP_ACT_ERRNO(ESRCH), "tgkill", {bits(1, kInt, ::gettid())});
}

void broker_machine(Filter& filter, const Landlock& landlock, const Pass& pass) {
  const scmp_arg_cmp from_program = is_not(Pass::kArgument, pass.secret());
  if (!landlock.guards_signals()) filter.add(SCMP_ACT_NOTIFY, "kill tkill tgkill");
  filter.add(SCMP_ACT_NOTIFY, "fork vfork timer_create");
  filter.add(SCMP_ACT_NOTIFY, "clone", {is_not(Pass::kCloneArgument, pass.secret())});
  // The signals that programs have sent to them at any moment; see Tracer::shield().
  for (const int signal : {SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGTERM}) {
    filter.add(SCMP_ACT_NOTIFY, "rt_sigaction", {bits(0, kInt, signal), is_not(1, 0)});
  }
  if (landlock.brokers_paths()) filter.add(SCMP_ACT_NOTIFY, "getcwd");
  for (const PathCall& call : path_calls()) {
    if (landlock.brokers_paths() || call.kind == PathCall::Kind::kChmod) {
      filter.add(SCMP_ACT_NOTIFY, call.number, {from_program});
    } else if (call.kind == PathCall::Kind::kOpen) {
      filter.add(SCMP_ACT_NOTIFY, call.number, {bits(call.flags, O_TMPFILE, O_TMPFILE)});
    }
  }
}

}  // namespace

Descriptor load_filters(const protocol::Setup& setup, const std::optional<Landlock>& landlock,
                        const Pass& pass) {
  Filter guards(SCMP_ACT_ALLOW);
  guard_memory(guards);
  guard_processes(guards, setup.may_fork, pass);
  if (landlock) guard_machine(guards, *landlock);
  Filter brokered(SCMP_ACT_ALLOW);
  if (landlock) broker_machine(brokered, *landlock, pass);
  if (setup.may_fork) {
    brokered.add(SCMP_ACT_NOTIFY, "rt_sigaction", {bits(0, kInt, SIGCHLD), is_not(1, 0)});
  } else {
    guard_parents(brokered, SCMP_ACT_NOTIFY);
    if (!landlock && signal_fence() < 0) broker_fatal_signals(brokered, pass);
  }
  Filter allowed = allowed_calls(pass);

  // Nobody answers yet, so from here on this thread must make no call that goes to the Broker.
  Descriptor listener = brokered.load_with_listener();
  // EBUSY: there can be one listener only, and some container managers have taken it.
  if (!listener && (landlock || errno != EBUSY)) fail("load a seccomp filter");
  if (!listener || setup.may_fork) guard_parents(guards, SCMP_ACT_ERRNO(EPERM));
  if (!guards.load() || !allowed.load()) fail("load a seccomp filter");
  return listener;
}

void forbid_spawning() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_ERRNO(EPERM), "clone clone3 fork vfork execve execveat");
  if (!filter.load()) fail("load a seccomp filter");
}

}  // namespace gauntlet::helper
