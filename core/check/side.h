#pragma once

#include <poll.h>

#include <exception>

#include "core/sandbox/sandbox.h"

namespace gauntlet {

// A run that has been started in a sandbox, and is stopped if an exception leaves it behind.
class Side {
 public:
  explicit Side(Sandbox& sandbox) : sandbox_(sandbox) {}
  Side(const Side&) = delete;
  Side& operator=(const Side&) = delete;
  ~Side() {
    try {
      if (running_) stop();
    } catch (const std::exception&) {  // the error that is on its way out says more
    }
  }

  bool running() const { return running_; }
  bool busy() const { return running_ && sandbox_.is_busy(); }
  pollfd awaited() const { return {running_ ? sandbox_.finished_fd() : -1, POLLIN, 0}; }

  RunResult finish() {
    running_ = false;
    return sandbox_.finish();
  }

  RunResult stop() {
    sandbox_.stop();
    return finish();
  }

 private:
  Sandbox& sandbox_;
  bool running_ = true;
};

}  // namespace gauntlet
