#include "judge/verify/answers.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "gen/compose/kinds.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kAnswerHead = 64 << 10;
constexpr std::size_t kMostKindsShown = 6;
constexpr std::size_t kMostConstantsTried = 3;

using Tally = std::vector<std::pair<std::string, std::size_t>>;

Tally commonest_first(const std::map<std::string, std::size_t>& counts) {
  Tally tally(counts.begin(), counts.end());
  std::ranges::stable_sort(tally, std::greater(), &Tally::value_type::second);
  return tally;
}

Tally kinds_of(const std::vector<const Test*>& answered) {
  gen::AnswerKinds kinds;
  for (const Test* test : answered) kinds.learn(read_file(test->answer, kAnswerHead));
  std::map<std::string, std::size_t> counts;
  for (const Test* test : answered) ++counts[kinds.of(read_file(test->answer, kAnswerHead))];
  return commonest_first(counts);
}

std::string spread(std::size_t different, const Tally& kinds) {
  std::vector<std::string> parts;
  for (const auto& [kind, count] : kinds) {
    parts.push_back(parts.size() < kMostKindsShown ? fmt::format("{} {}", count, kind) : "...");
    if (parts.size() > kMostKindsShown) break;
  }
  return fmt::format("{} different: {}", different, join(parts, ", "));
}

// With no `output`, each test's own input.
bool passes_all(const Examiner& examiner, const Suite& suite, const fs::path& output, Host& host) {
  std::atomic<bool> passes = true;
  host.workers.for_each(suite.tests.size(), [&](std::size_t i, Worker& worker) {
    const Test& test = suite.tests[i];
    if (passes && examiner.check(worker, test, output.empty() ? test.input : output).verdict !=
                      Verdict::kAC) {
      passes = false;
    }
  });
  return passes;
}

}  // namespace

Finding verify_answers(const Problem& problem, const Suite& suite, Host& host) {
  using Level = Finding::Level;
  if (problem.checker.interactive())
    return {Level::kSkipped, "answers", "the problem is interactive"};
  std::vector<const Test*> answered;
  std::map<Digest, std::size_t> counts;
  std::set<Digest> inputs;
  for (const Test& test : suite.tests) {
    inputs.insert(test.input_digest);
    if (test.answer.empty()) continue;
    answered.push_back(&test);
    ++counts[test.answer_digest];
  }
  const Tally kinds = kinds_of(answered);
  Finding finding{.subject = "answers",
                  .summary = answered.empty() ? "there are none" : spread(counts.size(), kinds)};
  if (problem.one_answer || inputs.size() < 2) return finding;

  const auto report = [&](Level level, const std::string& fault) {
    finding.level = level;
    finding.is_gap = true;
    finding.details = {
        fault, "add tests with other answers, or write 'one_answer: true' if that is meant"};
    return finding;
  };
  const Examiner examiner(problem, host);
  Tally common = commonest_first(counts);
  common.resize(std::min(common.size(), kMostConstantsTried));
  for (const auto& [digest, count] : common) {
    const fs::path& answer = (*std::ranges::find(answered, digest, &Test::answer_digest))->answer;
    if (!passes_all(examiner, suite, answer, host)) continue;
    return report(Level::kFailure,
                  fmt::format("a program that always prints \"{}\" passes",
                              printable_line(trim(read_file(answer, kAnswerHead)), 60)));
  }
  if (passes_all(examiner, suite, {}, host)) {
    return report(Level::kFailure, "a program that prints its input passes");
  }
  if (kinds.size() == 1 && gen::AnswerKinds::is_bare(kinds[0].first) &&
      problem.checker.programs.empty()) {
    return report(Level::kWarning,
                  "the answers differ only in how often they say " + kinds[0].first);
  }
  return finding;
}

}  // namespace gauntlet::judge
