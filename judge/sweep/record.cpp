#include "judge/sweep/record.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet::judge::sweeps {

SuiteRecord record_of(const Problem& problem, const Suite& suite) {
  constexpr std::size_t kDigits = 12;
  std::map<std::string, std::vector<const Test*>> groups;
  for (const Test& test : suite.tests) {
    groups[printable(problem.groups[test.group].name)].push_back(&test);
  }
  SuiteRecord record;
  for (const auto& [name, tests] : groups) {
    Hasher inputs;
    Hasher answers;
    for (const Test* test : tests) {
      inputs.add(test->input_digest);
      answers.add(test->answer_digest);
    }
    record[name] = {tests.size(), inputs.finish().substr(0, kDigits),
                    answers.finish().substr(0, kDigits)};
  }
  return record;
}

Duration slowdown_threshold(Duration usual, double factor) {
  constexpr std::chrono::milliseconds kNoiseFloor{10};
  return scaled(usual, factor) + kNoiseFloor;
}

Bytes growth_threshold(Bytes usual, double factor) {
  return Bytes{static_cast<std::uint64_t>(static_cast<double>(usual.count) * factor)} +
         mebibytes(16);
}

std::optional<Duration> CellRecord::cpu_of(const std::string& group) const {
  const auto found = group_cpu.find(group);
  return found == group_cpu.end() ? cpu : found->second;
}

bool score_changed(const CellRecord& before, const CellRecord& now, bool same_machine) {
  if (!before.score || !now.score) return false;
  const bool is_timing =
      (before.timeouts || now.timeouts) && (before.near_limit || now.near_limit || !same_machine);
  const double slack = 1e-6 * std::max(1.0, std::abs(*before.score));
  return !is_timing && std::abs(*before.score - *now.score) > slack;
}

}  // namespace gauntlet::judge::sweeps
