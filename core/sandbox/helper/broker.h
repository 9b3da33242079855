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
  void answer() const;

 private:
  seccomp_notif_resp decide(const seccomp_notif& call) const;
  seccomp_notif_resp change_mode(const std::string& path, std::uint64_t mode) const;
  seccomp_notif_resp open_nameless_file(const seccomp_notif& call, std::uint64_t flags) const;

  Descriptor listener_;
  const Stage& stage_;
  const Pass& pass_;
};

}  // namespace gauntlet::helper
