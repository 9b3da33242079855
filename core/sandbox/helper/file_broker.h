#pragma once

#include "core/sandbox/helper/answer.h"
#include "core/sandbox/helper/held_files.h"
#include "core/sandbox/helper/path_calls.h"
#include "core/sandbox/helper/paths.h"
#include "core/sandbox/helper/tracer.h"

namespace gauntlet::helper {

// The Broker's part that gives programs under Landlock the files that namespaces would.
class FileBroker {
 public:
  FileBroker(int listener, const View& view, const Stage& stage, Tracer& tracer, HeldFiles& held);

  Answer decide(const seccomp_notif& call, const PathCall& shape);
  Answer name_current_folder(const seccomp_notif& call) const;
  void expect(const std::string& executable) { executable_ = executable; }
  void forget_run();

 private:
  struct Request;

  Answer tell_status(const Request& request);
  Descriptor copy_descriptor(const Caller& caller, int fd);
  Answer tell_status_of_descriptor(const Request& request, const Descriptor& file) const;
  Answer change_mode(const Request& request) const;
  Answer open_nameless_file(const Request& request);
  Answer give(const Request& request, const Descriptor& file) const;
  Answer name_executable(const Request& request) const;
  Answer steer(const Request& request);

  int listener_;
  const Stage& stage_;
  Paths paths_;
  Tracer& tracer_;
  HeldFiles& held_;
  dev_t memory_device_;     // holds the standard input and output
  std::string executable_;  // of all the run's processes, if that is known
  pid_t last_caller_ = 0;
  Descriptor last_process_;
  bool entered_temp_ = false;  // by the name /tmp
};

}  // namespace gauntlet::helper
