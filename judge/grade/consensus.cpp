#include "judge/grade/consensus.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {

void warn_of_consensus(Results& results) {
  constexpr std::size_t kLeastAgreeing = 3;
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> tests;
  for (std::size_t test = 0; test < results.tests.size(); ++test) {
    std::size_t voters = 0;
    std::size_t agreeing = 0;
    std::map<std::string_view, std::size_t> votes;
    for (const SubmissionResult& submission : results.submissions) {
      const TestResult& result = submission.tests[test];
      // A program that was stopped before this test might have given our answer.
      const bool stopped = result.verdict == Verdict::kSkip && submission.message.empty();
      if (stopped || result.verdict == Verdict::kAC || result.verdict == Verdict::kWA) ++voters;
      if (result.verdict == Verdict::kWA && !result.output_digest.empty()) {
        agreeing = std::max(agreeing, ++votes[result.output_digest]);
      }
    }
    if (agreeing >= kLeastAgreeing && 2 * agreeing > voters) {
      tests.push_back(fmt::format("{} ({} of {})", results.tests[test].name, agreeing, voters));
    }
  }
  if (tests.empty()) return;
  const std::size_t more = tests.size() - std::min(tests.size(), kMostNamed);
  tests.resize(tests.size() - more);
  results.warnings.push_back(
      fmt::format("most submissions agree on an answer that differs from ours, so the reference "
                  "may be wrong: {}{}",
                  join(tests, ", "), more > 0 ? " and " + counted(more, "more test") : ""));
}

}  // namespace gauntlet::judge
