#include "judge/sweep/stopwatch.h"

#include <algorithm>

namespace gauntlet::judge::sweeps {
namespace {

constexpr int kUsualRuns = 4;
constexpr int kAlarmingRuns = 8;
// A test that looks only this much slower than a settled one is not worth more runs.
constexpr double kCloseFactor = 1.15;
constexpr std::chrono::milliseconds kCloseTime{2};

}  // namespace

void Stopwatch::add(std::size_t test, Duration cpu, bool cached) {
  Runs& runs = tests_[test];
  runs.best = std::min(runs.best, cpu);
  if (!cached) ++runs.fresh;
}

bool Stopwatch::rings() const {
  const std::optional<Time> known = slowest();
  return known && is_alarming(known->cpu);
}

std::optional<Stopwatch::Run> Stopwatch::next() const {
  const std::optional<Time> open = slowest_among(false);
  if (!open) return std::nullopt;
  const std::optional<Time> known = slowest();
  const bool matters = !known || open->cpu > scaled(known->cpu, kCloseFactor) + kCloseTime ||
                       (is_alarming(open->cpu) && !is_alarming(known->cpu));
  if (!matters) return std::nullopt;
  return Run{open->test, tests_.at(open->test).fresh >= kUsualRuns};
}

std::optional<Stopwatch::Time> Stopwatch::slowest() const { return slowest_among(true); }

std::optional<Stopwatch::Time> Stopwatch::slowest_among(bool settled) const {
  std::optional<Time> slowest;
  for (const auto& [test, runs] : tests_) {
    const auto [best, fresh] = runs;
    const int needed = is_alarming(best) ? kAlarmingRuns : precise_ ? kUsualRuns : 0;
    if ((fresh >= needed) != settled) continue;
    if (!slowest || best > slowest->cpu) slowest = {test, best};
  }
  return slowest;
}

}  // namespace gauntlet::judge::sweeps
