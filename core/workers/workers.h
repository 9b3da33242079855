#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "core/sandbox/sandbox.h"

namespace gauntlet {

// One thread's share of the machine: a core and its sandboxes, which start on first use.
class Worker {
 public:
  Worker(std::size_t index, SandboxOptions options, std::optional<int> cpu);

  std::size_t index() const { return index_; }
  bool confines() const { return options_.confine; }
  Sandbox& sandbox();                            // for submissions and compilers
  Sandbox& jury_sandbox();                       // for references, checkers and interactors
  std::unique_ptr<Sandbox> new_sandbox() const;  // for a program that outlasts the others' runs

 private:
  std::size_t index_;
  SandboxOptions options_;
  std::optional<int> cpu_;
  std::unique_ptr<Sandbox> sandbox_;
  std::unique_ptr<Sandbox> jury_sandbox_;
};

class Workers {
 public:
  // `jobs` of 0 means one worker for each core that this process may use.
  Workers(std::size_t jobs, const SandboxOptions& options);
  ~Workers();

  std::size_t size() const;
  // For work on the calling thread while no for_each() runs.
  Worker& first();

  // Calls `work` for 0 .. count-1, starting them in that order, on all workers. After an exception
  // no more are started, and that of the lowest index is rethrown, so errors do not depend on -j.
  // Ctrl-C throws Interrupted. Calls must not nest.
  void for_each(std::size_t count, const std::function<void(std::size_t, Worker&)>& work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
