#pragma once

#include <optional>

#include "core/sandbox/helper/file_broker.h"

namespace gauntlet::helper {

// Decides the calls that a filter cannot, because the answer depends on more than their numbers.
// The program waits meanwhile, but its other threads do not; so whatever touches a file is done
// here, on our own copy of the arguments, or is left to Landlock.
class Broker {
 public:
  Broker(Descriptor listener, const Stage& stage, const View& view);

  int fd() const { return listener_.get(); }  // polls as readable when a call waits
  // `parent` is the warm parent that may now fork or close itself, if there is one.
  void answer(pid_t parent = -1);

  // The run that is about to be launched starts with this file.
  void expect(const std::string& executable) {
    if (files_) files_->expect(executable);
  }
  // See Tracer.
  pid_t next_ended(idtype_t among, id_t id, int flags) {
    return tracer_.next_ended(among, id, flags);
  }
  HeldFiles& held_files() { return held_; }
  // How long we have worked, or waited for a core, since the last time that this was asked; 0 if no
  // call on a file was waiting for us meanwhile.
  std::int64_t take_delay_us();
  void forget_run();

 private:
  Answer decide(const seccomp_notif& call, pid_t parent);
  Answer install_handler(const seccomp_notif& call);
  Answer start_task(const seccomp_notif& call);

  Descriptor listener_;
  Tracer tracer_;
  HeldFiles held_;
  std::optional<FileBroker> files_;  // under Landlock
  bool delayed_ = false;
  std::optional<std::int64_t> busy_us_;  // when take_delay_us() was last asked in this run
  std::size_t most_tasks_ = 1;           // that the run can have by now
};

}  // namespace gauntlet::helper
