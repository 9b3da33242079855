#include "core/sandbox/helper/broker.h"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <csignal>

#include "core/sandbox/protocol.h"
#include "core/sandbox/session.h"

namespace gauntlet::helper {
namespace {

bool waits_for_broker(long call) {
  constexpr long kOthers[] = {SCMP_SYS(kill),   SCMP_SYS(tkill),        SCMP_SYS(tgkill),
                              SCMP_SYS(clone),  SCMP_SYS(fork),         SCMP_SYS(vfork),
                              SCMP_SYS(getcwd), SCMP_SYS(rt_sigaction), SCMP_SYS(timer_create)};
  return find_path_call(call) != nullptr || std::ranges::count(kOthers, call) > 0;
}

// Signals stay within the run, which is one process group.
Answer send_signal(const seccomp_notif& call) {
  const auto target = static_cast<pid_t>(call.data.args[0]);
  const pid_t group = ::getpgid(static_cast<pid_t>(call.pid));
  const bool own = target > 0 ? ::getpgid(target) == group : target == 0 || target == -group;
  return own ? kGoAhead : refusal(ESRCH);
}

std::size_t count_tasks(pid_t group) {
  std::size_t tasks = 0;
  for (const pid_t member : session_members(::getpid())) {
    if (::getpgid(member) == group) tasks += list_folder(Caller(member).file("task")).size();
  }
  return tasks;
}

}  // namespace

Broker::Broker(Descriptor listener, const Stage& stage, const View& view)
    : listener_(std::move(listener)), tracer_(waits_for_broker) {
  if (!listener_ || stage.path.empty()) return;
  files_.emplace(fd(), view, stage, tracer_, held_);
  // From Linux 6.6, a caller and we can then take turns on one core.
  constexpr unsigned long kSetFlags = SECCOMP_IOW(4, std::uint64_t);
  constexpr unsigned long kWakeInStep = 1;
  ::ioctl(fd(), kSetFlags, kWakeInStep);
}

void Broker::answer(pid_t parent) {
  seccomp_notif call{};
  if (::ioctl(fd(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;  // the caller was interrupted
  tracer_.spare(parent);
  Answer response = decide(call, parent);
  response.id = call.id;
  ::ioctl(fd(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

std::int64_t Broker::take_delay_us() {
  if (!files_) return 0;
  const std::vector<std::string> nanoseconds = split(read_file("/proc/self/schedstat"), ' ');
  if (nanoseconds.size() < 2) return 0;
  const std::int64_t busy = (std::stoll(nanoseconds[0]) + std::stoll(nanoseconds[1])) / 1000;
  const std::int64_t before = std::exchange(busy_us_, busy).value_or(busy);
  return std::exchange(delayed_, false) ? busy - before : 0;
}

void Broker::forget_run() {
  busy_us_.reset();
  tracer_.forget_run();
  held_.clear();
  if (files_) files_->forget_run();
  most_tasks_ = 1;
}

Answer Broker::decide(const seccomp_notif& call, pid_t parent) {
  const Answer for_parent = static_cast<pid_t>(call.pid) == parent ? kGoAhead : refusal(EPERM);
  switch (call.data.nr) {
    case SCMP_SYS(kill):
    case SCMP_SYS(tkill):
    case SCMP_SYS(tgkill):
      return send_signal(call);
    case SCMP_SYS(rt_sigaction):
      return install_handler(call);
    case SCMP_SYS(timer_create):  // which can send any signal
      tracer_.shield(static_cast<pid_t>(call.pid));
      return kGoAhead;
    case SCMP_SYS(prctl):
      return for_parent;
    case SCMP_SYS(clone):
      if ((call.data.args[0] & (CLONE_THREAD | CLONE_PARENT)) == CLONE_PARENT) return for_parent;
      return start_task(call);
    case SCMP_SYS(fork):
    case SCMP_SYS(vfork):
      return start_task(call);
    default:
      break;
  }
  if (!files_) return refusal(ENOSYS);
  delayed_ = true;
  if (call.data.nr == SCMP_SYS(getcwd)) return files_->name_current_folder(call);
  const PathCall* shape = find_path_call(call.data.nr);
  return shape != nullptr ? files_->decide(call, *shape) : refusal(ENOSYS);
}

Answer Broker::install_handler(const seccomp_notif& call) {
  struct {
    sighandler_t handler;
    unsigned long flags;
  } action{};
  const Caller caller(static_cast<pid_t>(call.pid));
  const bool known = caller.read(call.data.args[1], &action, sizeof action);
  // The kernel drops the CPU time of children whose parent has said that it will not wait for them.
  if (static_cast<int>(call.data.args[0]) == SIGCHLD &&
      (!known || action.handler == SIG_IGN || (action.flags & SA_NOCLDWAIT) != 0)) {
    return outcome(0);
  }
  if (files_ && action.handler != SIG_DFL && action.handler != SIG_IGN &&
      (action.flags & SA_RESTART) == 0) {
    tracer_.shield(caller.thread());
  }
  return kGoAhead;
}

// As RLIMIT_NPROC does in a user namespace. Counting is slow, so it waits until it could matter.
Answer Broker::start_task(const seccomp_notif& call) {
  if (most_tasks_ >= protocol::kMostTasks) {
    most_tasks_ = count_tasks(::getpgid(static_cast<pid_t>(call.pid)));
  }
  if (most_tasks_ >= protocol::kMostTasks) return refusal(EAGAIN);
  ++most_tasks_;
  return kGoAhead;
}

}  // namespace gauntlet::helper
