#include "gen/compose/fuse.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

constexpr Duration kLongestRun = std::chrono::seconds(10);
constexpr std::int64_t kAdvance =
    8;  // one part in so many of the allowance is there from the start

Duration since(Clock::time_point start) {
  return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

Duration own_cpu() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::duration_cast<Duration>(std::chrono::seconds(now.tv_sec) +
                                              std::chrono::nanoseconds(now.tv_nsec));
}

// A wall time without what other processes have taken of it, going by what they take of ours now.
Duration unloaded(Duration wall) {
  constexpr Duration kSample = std::chrono::milliseconds(20);
  const Clock::time_point start = Clock::now();
  const Duration end = own_cpu() + kSample;
  while (own_cpu() < end) {
  }
  return scaled(wall, to_seconds(kSample) / to_seconds(since(start)));
}

}  // namespace

Fuse::Fuse(const Oracle& oracle, std::optional<Duration> allowance, Duration solution_time)
    : oracle_(oracle),
      allowance_(allowance),
      patience_(allowance ? std::min(solution_time, kLongestRun) : solution_time) {}

void Fuse::expect(std::uint64_t done, std::uint64_t whole) {
  if (!allowance_) return;
  const std::lock_guard lock(mutex_);
  const double share = static_cast<double>(done) / static_cast<double>(whole);
  limit_ = *allowance_ / kAdvance + scaled(*allowance_, std::min(share, 1.0));
}

Case Fuse::solve(Worker& worker, Input input) {
  if (blown()) return {std::move(input)};
  const Clock::time_point start = Clock::now();
  Case solved = oracle_.solve(worker, std::move(input), patience_);
  const Duration wall = since(start);
  const bool timed_out = solved.status == Case::Status::kTooSlow;
  if (timed_out && !allowance_) {
    throw UserError(fmt::format("the solution failed on \"{}\": {}\n'solution_time' sets its limit",
                                printable_line(solved.input.text()), solved.answer));
  }
  if (solved.status == Case::Status::kRefused && !solved.distance) return solved;

  const std::lock_guard lock(mutex_);
  ++runs_;
  spent_ += timed_out ? patience_ : solved.cpu;
  quickest_ = std::min(quickest_, wall);
  // A reference that waits uses no CPU, but then even its quickest run is long.
  if (!blown_ && runs_ > 2 && quickest_ * runs_ > limit_) {
    quickest_ = unloaded(quickest_);
    spent_ = std::max(spent_, quickest_ * runs_);
  }
  blown_ |= timed_out || spent_ > limit_;
  return solved;
}

bool Fuse::blown() const {
  const std::lock_guard lock(mutex_);
  return blown_;
}

Duration Fuse::usual_run() const {
  const std::lock_guard lock(mutex_);
  return spent_ / std::max<std::int64_t>(runs_, 1);
}

}  // namespace gauntlet::gen
