// The library for interpreters that can call a C function.

#include "core/sandbox/parent/fork_server.h"

// As serve(). Gives the Order's bytes, and their number in `size`.
extern "C" [[gnu::visibility("default")]] const char* gauntlet_wait(double cpu_seconds,
                                                                    long* size) {
  const std::string_view order = gauntlet::parent::serve(cpu_seconds);
  *size = static_cast<long>(order.size());
  return order.data();
}
