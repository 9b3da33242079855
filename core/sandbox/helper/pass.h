#pragma once

#include <sys/random.h>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// Loading a seccomp filter costs about as much as a whole run, so the helper loads it once, on
// itself, and programs inherit it. The few calls that only the helper may make carry this random
// number in an argument that they do not use. A program can read neither the filter nor the helper.
class Pass {
 public:
  Pass() { check(::getrandom(&secret_, sizeof secret_, 0), "draw a random number"); }

  std::uint64_t secret() const { return secret_; }

  static constexpr unsigned kArgument = 5;
  static constexpr unsigned kCloneArgument = 2;  // where a thread's id would be stored

  long call(long number, long a, long b = 0, long c = 0, long d = 0) const {
    return ::syscall(number, a, b, c, d, 0L, secret_);
  }

 private:
  std::uint64_t secret_ = 0;
};

}  // namespace gauntlet::helper
