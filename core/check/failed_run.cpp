#include "core/check/failed_run.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/crash.h"

namespace gauntlet {
namespace {

// The start of a file, each line after `mark`.
std::string marked_lines(const fs::path& file, std::string_view mark) {
  constexpr std::size_t kMostLines = 4;
  const std::vector<std::string> lines = split_lines(read_file(file, 1024));
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
    const bool is_cut = i + 1 == kMostLines && lines.size() > kMostLines;
    text += fmt::format("{}{}{}\n", mark, printable_line(lines[i], 100), is_cut ? " ..." : "");
  }
  return text;
}

}  // namespace

Outcome failure_of(const RunResult& run, const Limits& limits) {
  Outcome outcome{.verdict = Verdict::kRE,
                  .message = describe_ending(run, limits),
                  .detail = error_excerpt(run)};
  if (run.ending == Ending::kMemory) outcome.verdict = Verdict::kMLE;
  if (run.ending == Ending::kOutput) outcome.verdict = Verdict::kOLE;
  if (run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime) {
    outcome.verdict = Verdict::kTLE;
    outcome.wall_clock_only = run.ending == Ending::kWallTime && run.cpu <= limits.time;
  }
  if (outcome.verdict != Verdict::kRE) return outcome;
  if (const std::string crash = describe_crash(run); !crash.empty()) {
    outcome.message = fmt::format("{} ({})", crash, outcome.message);
  }
  return outcome;
}

void tell_of_output(Outcome& failure, const Outcome& judgement, const RunResult& run,
                    const fs::path& answer, const fs::path& output) {
  const bool right = judgement.verdict == Verdict::kAC;
  if (!right && judgement.near_miss == 0) return;
  if (run.ending == Ending::kExited) failure.near_miss = judgement.near_miss | kExitCode;
  failure.message = fmt::format(
      "the output was right{}, but then came {}",
      right ? "" : " except for its " + join(near_miss_names(judgement.near_miss), " and "),
      failure.message);
  failure.detail.insert(
      0, "--- expected\n+++ got\n" + marked_lines(answer, "- ") + marked_lines(output, "+ "));
}

void explain_wrong_answer(Outcome& outcome, const RunResult& run, const Program& program,
                          const Limits& limits) {
  if (outcome.verdict != Verdict::kWA || !run.succeeded()) return;
  RunResult failed = run;
  if (notice_lack_of_memory(program, failed)) {
    outcome = failure_of(failed, limits);
  } else if (run.mentions("Exception in thread ")) {
    const std::string crash = describe_crash(run);
    if (crash.empty()) return;
    outcome.message = fmt::format("a thread ended with {}; {}", crash, outcome.message);
    outcome.detail += with_own_paths(run.error_tail);
  }
}

}  // namespace gauntlet
