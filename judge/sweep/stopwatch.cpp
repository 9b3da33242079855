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

Stopwatch::Stopwatch(std::size_t tests, std::optional<Duration> alarm)
    : tests_(tests), alarm_(alarm) {}

void Stopwatch::add(std::size_t test, Duration cpu, bool cached) {
  Runs& runs = tests_.at(test);
  if (runs.fresh == 0) {
    runs.best = cpu;
  } else if (!cached) {
    runs.best = std::min(runs.best, cpu);
  }
  if (!cached) ++runs.fresh;
}

std::optional<Stopwatch::Run> Stopwatch::next() const {
  const std::optional<Time> open = slowest_among(false);
  if (!open) return std::nullopt;
  const std::optional<Time> known = slowest();
  const bool matters = !known || open->cpu > scaled(known->cpu, kCloseFactor) + kCloseTime ||
                       (is_alarming(open->cpu) && !is_alarming(known->cpu));
  if (!matters) return std::nullopt;
  return Run{open->test, tests_[open->test].fresh >= kUsualRuns};
}

std::optional<Stopwatch::Time> Stopwatch::slowest() const { return slowest_among(true); }

std::optional<Stopwatch::Time> Stopwatch::slowest_among(bool settled) const {
  std::optional<Time> slowest;
  for (std::size_t test = 0; test < tests_.size(); ++test) {
    const auto [best, fresh] = tests_[test];
    if ((fresh >= (is_alarming(best) ? kAlarmingRuns : kUsualRuns)) != settled) continue;
    if (!slowest || best > slowest->cpu) slowest = {test, best};
  }
  return slowest;
}

}  // namespace gauntlet::judge::sweeps
