#include "core/workers/failure.h"

#include <algorithm>

#include "core/base/text.h"

namespace gauntlet {

std::string describe_failure(const RunResult& run, const Limits& limits) {
  constexpr std::size_t kMostLines = 10;
  std::vector<std::string> lines = split_lines(trim(run.error_tail));
  lines.erase(lines.begin(), lines.end() - static_cast<long>(std::min(lines.size(), kMostLines)));
  std::string text = describe_ending(run, limits);
  for (const std::string& line : lines) text += "\n  " + printable_line(line);
  return text;
}

}  // namespace gauntlet
