#include "core/run/trace.h"

#include <algorithm>
#include <charconv>

#include "core/base/files.h"
#include "core/run/execution.h"

namespace gauntlet {
namespace {

constexpr std::string_view kTraceStart = "\n#trace\n";
constexpr std::string_view kTraceEnd = "#end\n";
constexpr Bytes kRoomForTrace = mebibytes(1);
// No run gets that far, and sums and multiples of such counts cannot overflow.
constexpr std::uint64_t kMostRuns = std::uint64_t{1} << 40;
constexpr std::size_t kMostTraceLines = 1 << 14;

// Reads a line of numbers, each after a space.
template <typename... Numbers>
bool read_numbers(std::string_view& text, Numbers&... numbers) {
  const auto read = [&](auto& number) {
    if (!text.starts_with(' ')) return false;
    const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc();
  };
  if (!(read(numbers) && ...) || !text.starts_with('\n')) return false;
  text.remove_prefix(1);
  return true;
}

bool read_trace_line(std::string_view& text, Trace& trace) {
  const char kind = text.front();
  text.remove_prefix(1);
  if (kind == 'b') {
    Trace::Block& block = trace.blocks.emplace_back();
    return read_numbers(text, block.site, block.runs) && block.runs <= kMostRuns;
  }
  Trace::Comparison& seen = trace.comparisons.emplace_back();
  int less = 0;
  int greater = 0;
  if (!read_numbers(text, seen.site, seen.ties, less, greater, seen.left, seen.right)) return false;
  seen.less = less != 0;
  seen.greater = greater != 0;
  return kind == 'c';
}

}  // namespace

std::uint64_t Trace::steps() const {
  std::uint64_t sum = 0;
  for (const Block& block : blocks) sum += block.runs;
  return sum;
}

std::optional<Trace::Comparison> Trace::comparison_at(Site site) const {
  const auto found = std::ranges::find(comparisons, site, &Comparison::site);
  return found == comparisons.end() ? std::nullopt : std::optional(*found);
}

std::optional<Trace> take_trace(std::string& output) {
  const std::size_t start = output.rfind(kTraceStart);
  if (start == std::string::npos) return std::nullopt;
  std::string_view rest = std::string_view(output).substr(start + kTraceStart.size());
  Trace trace;
  for (std::size_t lines = 0; !rest.starts_with(kTraceEnd); ++lines) {
    if (rest.empty() || lines == kMostTraceLines || !read_trace_line(rest, trace)) {
      return std::nullopt;
    }
  }
  output.erase(start, output.size() - rest.size() + kTraceEnd.size() - start);
  return trace;
}

TracedRun run_traced(const Problem& problem, const Program& program, const Test& test,
                     Limits limits, Sandbox& sandbox) {
  limits.output = limits.output + kRoomForTrace;
  const Execution done = execute(problem, program, test, limits, sandbox);
  const Ending ending = done.run.ending;
  TracedRun run{.succeeded = done.run.succeeded() && done.missing.empty(),
                .timed_out = ending == Ending::kCpuTime || ending == Ending::kWallTime};
  if (ending != Ending::kExited) return run;
  run.output = read_file(done.run.output);
  run.trace = take_trace(run.output);
  if (done.output != done.run.output) run.output = read_file(done.output);
  return run;
}

}  // namespace gauntlet
