#pragma once

#include <signal.h>

#include <exception>

#include "core/base/fd.h"

namespace gauntlet {

// Ctrl-C needs no handler and no global flag. While an InterruptGuard lives, SIGINT and SIGTERM
// are blocked, so the kernel keeps them pending; long work asks whether one is, and unwinds.
// The signal takes effect when the guard goes, after everything else has been cleaned up.
// Make the guard before any thread. A child process must clear its signal mask.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  sigset_t previous_{};
};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

bool interrupt_pending();
void throw_if_interrupted();
// Forgets a pending interrupt, for a command that answers it by finishing early.
void consume_interrupt();
// A descriptor that polls as readable while an interrupt is pending.
Fd interrupt_fd();

}  // namespace gauntlet
