#include "judge/doctor/timing.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/error.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kRunsPerWorker = 10;
constexpr double kTolerableSpread = 0.15;

}  // namespace

std::vector<Duration> time_equal_runs(Workers& workers) {
  const Program loop{
      .command = {"/bin/sh", "-c", "i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done"}};
  const RunRequest request{.program = &loop, .wall = std::chrono::seconds(30)};
  std::vector<Duration> times(kRunsPerWorker * workers.size());
  workers.for_each(times.size(), [&](std::size_t index, Worker& worker) {
    const RunResult result = worker.sandbox().run(request);
    if (!result.succeeded()) {
      throw ToolError("a loop in /bin/sh failed: " + describe_ending(result, request.limits));
    }
    times[index] = result.cpu;
  });
  return times;
}

Diagnosis diagnose_timing(std::vector<Duration> times) {
  std::ranges::sort(times);
  const std::size_t outliers = times.size() / 10;
  const Duration median = times.at(times.size() / 2);
  const double spread =
      to_seconds(times[times.size() - 1 - outliers] - times[outliers]) / to_seconds(median);
  Diagnosis diagnosis{.subject = "timing",
                      .finding = fmt::format("{} equal runs of {} differ by {:.0f}%", times.size(),
                                             to_string(median), 100 * spread)};
  if (spread > kTolerableSpread) {
    diagnosis.state = Diagnosis::State::kGap;
    diagnosis.fix =
        "Close other programs, use fewer workers (-j), or turn off frequency scaling. Until then,\n"
        "keep time limits well above the slowest accepted program.";
  }
  return diagnosis;
}

}  // namespace gauntlet::judge
