#pragma once

#include <memory>
#include <optional>

#include "core/sandbox/helper/broker.h"
#include "core/sandbox/helper/launch.h"
#include "core/sandbox/parent/orders.h"

namespace gauntlet::helper {

// An interpreter that has started, and waits to be forked; see parent/fork_server.cpp. It has the
// limits of the runs that it serves, and empty streams of the same kinds. Whatever goes wrong here
// gives an empty result, before any of the program has run.
class Parent {
 public:
  // `launch` is the run that it is made for, but with the parent's own command.
  static std::unique_ptr<Parent> start(const Launch& launch, Broker& broker);
  // A child of this one that has prepared the program of `launch`.
  std::unique_ptr<Parent> prepare(const Launch& launch) const;

  Parent(const Parent&) = delete;
  Parent& operator=(const Parent&) = delete;
  ~Parent();

  // Starts a run, as launch() does.
  std::optional<pid_t> fork(const Launch& launch) const;

  pid_t pid() const { return pid_; }
  // What a cold run would have used to come as far as the parent has.
  std::int64_t cpu_us() const { return ready_.cpu_us; }
  std::uint64_t memory_bytes() const { return ready_.memory_bytes; }

 private:
  struct Dowry;

  Parent(Broker& broker, const Pass& pass) : broker_(broker), pass_(pass) {}

  std::optional<pid_t> fork(parent::Role role, const Launch& launch, std::vector<int> files) const;
  bool order(parent::Role role, const Launch& launch, const std::vector<int>& files) const;
  std::optional<parent::Note> hear(const Launch& launch, pid_t speaker) const;
  bool await_ready(const Launch& launch, Dowry& dowry);

  Broker& broker_;
  const Pass& pass_;
  pid_t pid_ = 0;
  Descriptor line_;
  Descriptor bell_;
  parent::Note ready_{};
};

}  // namespace gauntlet::helper
