// Both ways, a text goes as its size on a line and then its bytes. "-" stands for a failure.
#include "core/run/together.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/sandbox/sandbox.h"

namespace gauntlet {
namespace {

// A slower program gains nothing by it.
constexpr Duration kMostTimeTogether = std::chrono::milliseconds(500);

}  // namespace

std::vector<std::optional<std::string>> run_together(const Program& program,
                                                     const std::vector<std::string_view>& inputs,
                                                     Limits limits, Sandbox& sandbox) {
  std::string texts;
  for (const std::string_view input : inputs)
    (texts += std::to_string(input.size()) + '\n') += input;
  MemoryFile input;
  input.assign(texts);
  // A run is stopped a little late, and what it did by then must be well within the limit.
  limits.time = std::min(kMostTimeTogether, limits.time / 2);
  const RunResult run = sandbox.run(
      {.program = &program, .arguments = {"together"}, .limits = limits, .input = input.path()});
  if (run.ending == Ending::kMemory || run.ending == Ending::kOutput || !run.cause.empty())
    return {};

  texts = read_file(run.output);
  std::vector<std::optional<std::string>> outputs;
  for (std::string_view rest = texts; outputs.size() < inputs.size();) {
    const std::size_t end = rest.find('\n');
    if (end == rest.npos) break;
    const std::string_view head = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    const std::optional<std::uint64_t> size = head == "-" ? 0 : parse_count(head);
    if (!size || *size > rest.size()) break;
    outputs.push_back(head == "-" ? std::nullopt
                                  : std::optional<std::string>(rest.substr(0, *size)));
    rest.remove_prefix(*size);
  }
  return outputs;
}

}  // namespace gauntlet
