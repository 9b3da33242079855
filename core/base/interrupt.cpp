#include "core/base/interrupt.h"

#include <sys/signalfd.h>

#include "core/base/error.h"

namespace gauntlet {
namespace {

sigset_t interrupts() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGINT);
  sigaddset(&set, SIGTERM);
  return set;
}

}  // namespace

InterruptGuard::InterruptGuard() {
  const sigset_t set = interrupts();
  pthread_sigmask(SIG_BLOCK, &set, &previous_);
}

InterruptGuard::~InterruptGuard() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

bool interrupt_pending() {
  sigset_t pending;
  sigpending(&pending);
  return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

void throw_if_interrupted() {
  if (interrupt_pending()) throw Interrupted();
}

void consume_interrupt() {
  const sigset_t set = interrupts();
  const timespec now{};
  while (sigtimedwait(&set, nullptr, &now) > 0) continue;
}

Fd interrupt_fd() {
  const sigset_t set = interrupts();
  Fd fd(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!fd) throw_errno("watch for interrupts");
  return fd;
}

}  // namespace gauntlet
