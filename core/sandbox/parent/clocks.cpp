#include "core/sandbox/parent/clocks.h"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <ctime>

namespace gauntlet::parent {
namespace {

constexpr std::int64_t kMillion = 1'000'000;

using ReadClock = int (*)(clockid_t, timespec*);

// The functions that we replace have no argument to carry these.
struct Clocks {
  std::int64_t start_us = 0;
  ReadClock read = nullptr;
};

Clocks& clocks() {
  static Clocks all;
  if (all.read == nullptr) {
    all.read = reinterpret_cast<ReadClock>(::dlsym(RTLD_NEXT, "clock_gettime"));
  }
  return all;
}

bool is_first_thread() { return ::gettid() == ::getpid(); }

}  // namespace

void start_clocks_at(std::int64_t cpu_us) { clocks().start_us = cpu_us; }

std::int64_t own_cpu_us() {
  timespec now{};
  clocks().read(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * kMillion + now.tv_nsec / 1000;
}

#pragma GCC visibility push(default)

extern "C" int clock_gettime(clockid_t id, timespec* now) noexcept {
  const int result = clocks().read(id, now);
  if (result == 0 &&
      (id == CLOCK_PROCESS_CPUTIME_ID || (id == CLOCK_THREAD_CPUTIME_ID && is_first_thread()))) {
    const std::int64_t nanoseconds = now->tv_nsec + clocks().start_us * 1000;
    *now = {now->tv_sec + nanoseconds / (1000 * kMillion), nanoseconds % (1000 * kMillion)};
  }
  return result;
}

extern "C" clock_t clock() noexcept { return own_cpu_us() + clocks().start_us; }

extern "C" int getrusage(int who, rusage* used) noexcept {
  const int result = static_cast<int>(::syscall(SYS_getrusage, who, used));
  if (result == 0 && (who == RUSAGE_SELF || (who == RUSAGE_THREAD && is_first_thread()))) {
    const timeval start{clocks().start_us / kMillion, clocks().start_us % kMillion};
    timeradd(&used->ru_utime, &start, &used->ru_utime);
  }
  return result;
}

extern "C" clock_t times(tms* used) noexcept {
  const clock_t result = ::syscall(SYS_times, used);
  if (used != nullptr) used->tms_utime += clocks().start_us * ::sysconf(_SC_CLK_TCK) / kMillion;
  return result;
}

#pragma GCC visibility pop

}  // namespace gauntlet::parent
