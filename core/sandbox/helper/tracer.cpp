// A redirected call takes these steps. Its thread is interrupted and told to try again, and then
// stops at every call. On entering the one that we wait for, the new paths go below its stack and
// into its registers; on leaving, the registers are put back. In between the call passes the filter
// and Landlock like any other, so a program gains nothing by meddling.

#include "core/sandbox/helper/tracer.h"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "core/sandbox/helper/caller.h"

namespace gauntlet::helper {
namespace {

constexpr long kOptions = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK |
                          PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC;
constexpr int kAtCall = SIGTRAP | 0x80;
constexpr std::uint64_t kRedZone = 128;  // below the stack pointer, and still the program's

bool seize(pid_t thread) { return ::ptrace(PTRACE_SEIZE, thread, 0L, kOptions) == 0; }
bool interrupt(pid_t thread) { return ::ptrace(PTRACE_INTERRUPT, thread, 0L, 0L) == 0; }

template <typename Change>
void change_registers(pid_t thread, const Change& change) {
  user_regs_struct registers{};
  iovec place{&registers, sizeof registers};
  if (::ptrace(PTRACE_GETREGSET, thread, long{NT_PRSTATUS}, &place) != 0) return;
  change(registers);
  ::ptrace(PTRACE_SETREGSET, thread, long{NT_PRSTATUS}, &place);
}

#if defined(__x86_64__)
constexpr bool kResultReplacesFirstArgument = false;

void set_argument(pid_t thread, unsigned place, std::uint64_t value) {
  change_registers(thread, [&](user_regs_struct& all) {
    *std::array{&all.rdi, &all.rsi, &all.rdx, &all.r10}.at(place) = value;
  });
}

void insist_on_restart(pid_t thread, bool (*wanted)(long call)) {
  constexpr long kAgainIfHandlerAgrees = 512;
  change_registers(thread, [&](user_regs_struct& all) {
    if (static_cast<long>(all.rax) == -kAgainIfHandlerAgrees &&
        wanted(static_cast<long>(all.orig_rax))) {
      all.rax = -Tracer::kAgain;
    }
  });
}
#elif defined(__aarch64__)
constexpr bool kResultReplacesFirstArgument = true;

void set_argument(pid_t thread, unsigned place, std::uint64_t value) {
  change_registers(thread, [&](user_regs_struct& all) { all.regs[place] = value; });
}

// Here the kernel keeps the reason for a restart where a tracer cannot change it.
void insist_on_restart(pid_t, bool (*)(long)) {}
#else
#error "The sandbox needs to know where this processor keeps the arguments of a system call."
#endif

}  // namespace

bool Tracer::may_trace(pid_t thread) {
  const bool is_parent = parent_ > 0 && Caller(thread).process() == parent_;
  if (is_parent) ::kill(parent_, SIGKILL);
  used_ |= !is_parent;
  return !is_parent;
}

bool Tracer::redirect(const seccomp_notif& call, Paths paths) {
  const auto thread = static_cast<pid_t>(call.pid);
  const auto earlier = detours_.find(thread);
  if (earlier != detours_.end() && earlier->second.entered) return false;
  if (!may_trace(thread)) return false;
  const bool stays = earlier != detours_.end() ? earlier->second.stays_traced : !seize(thread);
  if (!interrupt(thread)) return false;
  detours_.insert_or_assign(thread, Detour{call.data, std::move(paths), stays});
  return true;
}

void Tracer::shield(pid_t thread) {
  if (!may_trace(thread)) return;
  // A thread that is not yet ours may be starting another.
  for (bool found = true; found;) {
    found = false;
    for (const std::string& name : list_folder(Caller(thread).file("task"))) {
      const pid_t member = std::stoi(name);
      found |= seize(member);
      if (detours_.contains(member)) detours_.at(member).stays_traced = true;
    }
  }
}

pid_t Tracer::next_ended(idtype_t among, id_t id, int flags) {
  while (true) {
    siginfo_t event{};
    if (::waitid(among, id, &event, WEXITED | WNOWAIT | __WALL | flags) != 0) return -1;
    const pid_t thread = event.si_pid;
    if (thread == 0 || !used_) return thread;
    if (event.si_code != CLD_TRAPPED && event.si_code != CLD_STOPPED) {
      detours_.erase(thread);
      const Caller ended(thread);
      if (ended.process() == thread && ended.parent() == ::getpid()) return thread;
      ::waitid(P_PID, thread, &event, WEXITED | WNOHANG | __WALL);  // hands it to its parent
    } else if (::waitid(P_PID, thread, &event, WSTOPPED | WNOHANG | __WALL) == 0 &&
               event.si_pid == thread) {
      resume(thread, event.si_status);
    }
  }
}

void Tracer::forget_run() {
  used_ = false;
  detours_.clear();
}

void Tracer::resume(pid_t thread, int status) {
  const int event = status >> 8;
  const int signal = status & 0xff;
  if (event == PTRACE_EVENT_EXEC) {  // which ends its handlers, and may have changed its id
    unsigned long former = 0;
    ::ptrace(PTRACE_GETEVENTMSG, thread, 0L, &former);
    detours_.erase(static_cast<pid_t>(former));
    detours_.erase(thread);
    ::ptrace(PTRACE_DETACH, thread, 0L, 0L);
    return;
  }
  if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {  // as by SIGSTOP
    ::ptrace(PTRACE_LISTEN, thread, 0L, 0L);
    return;
  }
  const long passed_on = event == 0 && signal != kAtCall ? signal : 0;
  if (passed_on != 0) insist_on_restart(thread, waits_for_us_);

  auto request = PTRACE_CONT;
  if (const auto detour = detours_.find(thread); detour != detours_.end()) {
    if (signal != kAtCall || !step(thread, detour->second)) {
      request = PTRACE_SYSCALL;
    } else {
      if (!detour->second.stays_traced) request = PTRACE_DETACH;
      detours_.erase(detour);
    }
  }
  ::ptrace(request, thread, 0L, passed_on);
}

// Whether the detour is over. The calls of a signal handler may come before it.
bool Tracer::step(pid_t thread, Detour& detour) {
  __ptrace_syscall_info stop{};
  ::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof stop, &stop);
  if (detour.entered) {
    for (const auto& [place, path] : detour.paths) {
      if (place != 0 || !kResultReplacesFirstArgument) {
        set_argument(thread, place, detour.call.args[place]);
      }
    }
    return true;
  }
  if (stop.op != PTRACE_SYSCALL_INFO_ENTRY) {
    // This stop took the place of the interruption, without which there is no restart.
    if (stop.exit.rval == -kAgain) interrupt(thread);
    return false;
  }
  if (static_cast<int>(stop.entry.nr) != detour.call.nr ||
      !std::equal(stop.entry.args, std::end(stop.entry.args), detour.call.args)) {
    return false;
  }
  std::uint64_t address = stop.stack_pointer - kRedZone;
  for (const auto& [place, path] : detour.paths) {
    address -= path.size() + 1;
    if (Caller(thread).write(address, path.c_str(), path.size() + 1)) {
      set_argument(thread, place, address);
    }
  }
  detour.entered = true;
  return false;
}

}  // namespace gauntlet::helper
