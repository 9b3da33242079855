#pragma once

#include <linux/seccomp.h>
#include <sys/wait.h>

#include <cstdint>
#include <map>
#include <string>

namespace gauntlet::helper {

// Does through ptrace the two things that an answer to a waiting call cannot. It only helps
// programs along and guards nothing, and most programs are never traced.
class Tracer {
 public:
  using Paths = std::map<unsigned, std::string>;  // by the place of their argument

  // As the error of an answer, this makes the kernel start the call again.
  static constexpr int kAgain = 513;

  // `waits_for_us` tells the calls that go to the Broker.
  explicit Tracer(bool (*waits_for_us)(long call)) : waits_for_us_(waits_for_us) {}

  // Gives a waiting call other paths. If true, it must be answered with kAgain.
  bool redirect(const seccomp_notif& call, Paths paths);
  // A signal would make a call fail with EINTR while it waits for the Broker. From now on the
  // calls of this thread's process, and of its copies, start again instead.
  void shield(pid_t thread);

  // A warm parent outlasts runs, so it cannot be traced. One that would have to be is killed, and
  // its runs start cold.
  void spare(pid_t parent) { parent_ = parent; }

  // The next child that has ended, as waitid() selects it, unreaped: 0 for none under WNOHANG, -1
  // if there are no children. Traced threads report in the same way, so all waiting must go through
  // here.
  pid_t next_ended(idtype_t among, id_t id, int flags);
  void forget_run();

 private:
  struct Detour {
    seccomp_data call;
    Paths paths;
    bool stays_traced;
    bool entered = false;
  };

  bool may_trace(pid_t thread);
  void resume(pid_t thread, int status);
  bool step(pid_t thread, Detour& detour);

  bool (*waits_for_us_)(long call);
  pid_t parent_ = -1;
  bool used_ = false;
  std::map<pid_t, Detour> detours_;
};

}  // namespace gauntlet::helper
