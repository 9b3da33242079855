#pragma once

#include <cstdint>
#include <vector>

#include "core/sandbox/helper/caller.h"
#include "core/sandbox/helper/stage.h"
#include "core/sandbox/helper/view.h"

namespace gauntlet::helper {

// Confines a program's files where we cannot mount. There are two layers. The helper takes on the
// first, once: it leaves out what is hidden, which may take hundreds of rules. Programs have
// a short second one, which forbids writing and leaves out /proc and the shelf.
class Landlock {
 public:
  // Throws if the kernel has no Landlock.
  explicit Landlock(const View& view);

  void confine_helper(const Stage& stage);
  void confine_spawner();
  // These two are for where paths are not brokered.
  // `processes` is what it may read of /proc. Does not allocate. False, with errno set, on failure.
  bool confine_program(const char* processes = "/proc/self") const;
  // The same layer, for another process to take on. Empty, with errno set, on failure.
  Descriptor program_ruleset(const char* processes) const { return program_.ruleset(processes); }
  bool guards_truncation() const;
  bool guards_signals() const { return program_.scoped != 0; }
  // Whether the Broker hears of every call that names a path. Then the Spawner takes on the second
  // layer, and a run need not.
  bool brokers_paths() const { return brokers_paths_; }

 private:
  struct Rule {
    Descriptor path;
    std::uint64_t access;
  };
  struct Layer {
    std::uint64_t handled = 0;
    std::uint64_t scoped = 0;
    std::vector<Rule> rules;

    void allow(const std::string& path, std::uint64_t access);
    void allow_reading(const std::string& path, const std::vector<std::string>& hidden);
    Descriptor ruleset(const char* processes) const;
    bool enforce(const char* processes) const;
  };

  bool brokers_paths_ = can_inspect_callers();
  Layer helper_;
  Layer program_;
};

// A ruleset, for either sandbox, that only keeps a process's signals from those outside it, such as
// warm parents. Negative before Linux 6.12, or without Landlock.
int signal_fence();

}  // namespace gauntlet::helper
