// This library is preloaded into an interpreter that is to be a warm parent. The parent waits in
// serve(), outside its interpreter, so every child starts from the same memory. A child is made the
// helper's child, not the parent's, so that it is measured and reaped as a cold one is.

#include "core/sandbox/parent/fork_server.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "core/sandbox/parent/clocks.h"
#include "core/sandbox/parent/inheritance.h"
#include "core/sandbox/parent/orders.h"

namespace gauntlet::parent {
namespace {

constexpr int kLine = 3;
constexpr int kBell = 4;

void tell(const Note& note) { ::send(kLine, &note, sizeof note, MSG_NOSIGNAL); }

// The helper then starts the run cold.
void require(bool done) {
  if (done) return;
  tell({});
  ::_exit(1);
}

std::string_view obey() {
  static char order[kMostOrderBytes];
  int files[kMostOrderFiles];
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof files)];
  iovec data{order, sizeof order};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  const ssize_t size = ::recvmsg(kLine, &header, 0);
  require(size > 0 && (header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) == 0);
  const cmsghdr* rights = CMSG_FIRSTHDR(&header);
  require(rights != nullptr);
  const int count = static_cast<int>((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(files, CMSG_DATA(rights), count * sizeof(int));

  const bool runs = static_cast<Role>(order[0]) == Role::kRun;
  for (int stream = 0; stream < kLine; ++stream) require(::dup2(files[stream], stream) >= 0);
  if (runs && count > kLine) require(::syscall(SYS_landlock_restrict_self, files[kLine], 0) == 0);
  tell({::getpid()});
  if (!runs) require(::dup2(files[kLine], kLine) >= 0 && ::dup2(files[kBell], kBell) >= 0);
  if (::close_range(runs ? kLine : kBell + 1, ~0U, 0) != 0) std::abort();
  return {order, static_cast<std::size_t>(size)};
}

// Before the interpreter looks at its streams or its environment.
[[gnu::constructor]] void take_first_order() {
  ::unsetenv("LD_PRELOAD");
  require(::dup2(0, kLine) >= 0 && ::dup2(0, kBell) >= 0 && ::close_range(kBell + 1, ~0U, 0) == 0);
  obey();
}

// The C library remembers the thread's id, and its fork() has the kernel renew it. We need another
// flag than fork() gives, so we must find the place: the one on which the thread's clock depends.
pid_t* find_thread_id() {
  const pthread_t self = ::pthread_self();
  clockid_t own{};
  ::pthread_getcpuclockid(self, &own);
  auto* const words = reinterpret_cast<volatile pid_t*>(self);
  const pid_t id = ::gettid();
  for (volatile pid_t* word = words; word < words + 256; ++word) {
    if (*word != id) continue;
    clockid_t other{};
    *word = id + 1;
    ::pthread_getcpuclockid(self, &other);
    *word = id;
    if (other != own) return const_cast<pid_t*>(word);
  }
  return nullptr;
}

long fork_for_helper(pid_t* thread_id) {
  constexpr long kFlags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
#if defined(__x86_64__)
  return ::syscall(SYS_clone, kFlags, 0L, 0L, thread_id, 0L);
#else
  return ::syscall(SYS_clone, kFlags, 0L, 0L, 0L, thread_id);
#endif
}

}  // namespace

std::string_view serve(double cpu_seconds) {
  const auto cpu_us = static_cast<std::int64_t>(1e6 * cpu_seconds);
  pid_t* const thread_id = find_thread_id();
  require(thread_id != nullptr && shares_nothing_with_children(kBell));
  rusage used{};
  require(::getrusage(RUSAGE_SELF, &used) == 0);
  hand_down_mapped_pages();
  ::malloc_trim(0);
  start_clocks_at(cpu_us);
  require(::prctl(PR_SET_DUMPABLE, 0L) == 0);
  // On older kernels a run can send us these, and a handler would leave a trace for later runs.
  sigset_t usual;
  sigset_t before;
  sigemptyset(&usual);
  for (int signal = SIGHUP; signal <= SIGSYS; ++signal) sigaddset(&usual, signal);
  ::sigprocmask(SIG_BLOCK, &usual, &before);
  tell({::getpid(), cpu_us, static_cast<std::uint64_t>(used.ru_maxrss) * 1024});

  for (long child = 1; child != 0;) {
    char ring = 0;
    require(::read(kBell, &ring, 1) == 1);
    child = fork_for_helper(thread_id);
    require(child >= 0);
  }
  ::sigprocmask(SIG_SETMASK, &before, nullptr);
  require(::prctl(PR_SET_PDEATHSIG, static_cast<long>(SIGKILL)) == 0 &&
          ::prctl(PR_SET_DUMPABLE, 1L) == 0);
  tell({::getpid()});
  return obey();
}

}  // namespace gauntlet::parent
