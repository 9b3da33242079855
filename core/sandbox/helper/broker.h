#pragma once

#include <linux/seccomp.h>

#include "core/sandbox/helper/pass.h"
#include "core/sandbox/helper/stage.h"

namespace gauntlet::helper {

// Decides the calls that a filter cannot, because the answer depends on more than their numbers.
// The program waits meanwhile, but its other threads do not; so whatever touches a file is done
// here, on our own copy of the arguments.
class Broker {
 public:
  Broker(Descriptor listener, const Stage& stage, const Pass& pass)
      : listener_(std::move(listener)), stage_(stage), pass_(pass) {}

  int fd() const { return listener_.get(); }  // polls as readable when a call waits
  // `parent` is the warm parent that may now fork or close itself, if there is one.
  void answer(pid_t parent = -1) const;

 private:
  seccomp_notif_resp decide(const seccomp_notif& call, pid_t parent) const;
  seccomp_notif_resp change_mode(const std::string& path, std::uint64_t mode) const;
  seccomp_notif_resp open_nameless_file(const seccomp_notif& call, std::uint64_t flags) const;

  Descriptor listener_;
  const Stage& stage_;
  const Pass& pass_;
};

}  // namespace gauntlet::helper
