#include "judge/score/expectations.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

bool has(const std::vector<Verdict>& verdicts, Verdict verdict) {
  return std::find(verdicts.begin(), verdicts.end(), verdict) != verdicts.end();
}

std::string either(const std::vector<Verdict>& verdicts) {
  std::string text;
  for (const Verdict verdict : verdicts) {
    text += fmt::format("{}{}", text.empty() ? "" : " or ", to_string(verdict));
  }
  return text;
}

// "WA on secret/03 (line 1: expected 4, got 5)"
std::string describe_test(const Results& results, const SubmissionResult& submission,
                          std::size_t index) {
  const TestResult& test = submission.tests[index];
  return fmt::format("{} on {}{}", to_string(test.verdict), results.tests[index].name,
                     test.message.empty() ? "" : " (" + printable_line(test.message) + ")");
}

std::string describe_verdict(const Results& results, const SubmissionResult& submission) {
  if (!submission.message.empty()) {
    return fmt::format("{} ({})", to_string(submission.verdict),
                       printable_line(submission.message));
  }
  for (std::size_t i = 0; i < submission.tests.size(); ++i) {
    if (submission.verdict != Verdict::kAC && submission.tests[i].verdict == submission.verdict) {
      return describe_test(results, submission, i);
    }
  }
  return std::string(to_string(submission.verdict));
}

std::optional<std::string> unmet_score(const Requirement& requirement, const Results& results,
                                       const SubmissionResult& submission) {
  const auto [low, high] = *requirement.score;
  std::vector<std::pair<std::string, double>> scores;
  if (requirement.tests.empty() || requirement.tests == "secret") {
    scores.emplace_back("", submission.score.value_or(0));
  }
  for (std::size_t i = 0; i < results.groups.size() && !requirement.tests.empty(); ++i) {
    if (glob_matches(requirement.tests, results.groups[i].name)) {
      scores.emplace_back(" in " + results.groups[i].name, submission.groups[i].score.value_or(0));
    }
  }
  for (const auto& [where, score] : scores) {
    const double slack = 1e-6 * std::max(1.0, std::abs(score));
    if (score < low - slack || score > high + slack) {
      return fmt::format("scores {}{}, but should score {}", score, where,
                         low == high ? fmt::format("{}", low) : fmt::format("{} to {}", low, high));
    }
  }
  return std::nullopt;
}

std::optional<std::string> unmet(const Requirement& requirement, const Results& results,
                                 const SubmissionResult& submission) {
  bool covered = false;
  bool has_required = requirement.required.empty();
  bool has_partial = !requirement.requires_partial;
  bool has_message = requirement.message.empty();
  for (std::size_t i = 0; i < results.tests.size(); ++i) {
    const TestResult& test = submission.tests[i];
    if (!requirement.covers(results.tests[i].name)) continue;
    covered = true;
    has_partial |= test.verdict != Verdict::kAC && (test.credit > 0 || test.points > 0);
    const bool excused = test.verdict == Verdict::kSkip ||
                         (requirement.permits_partial && (test.credit > 0 || test.points > 0));
    if (!requirement.permitted.empty() && !has(requirement.permitted, test.verdict) && !excused) {
      return fmt::format("gets {}, where it may get only {}", describe_test(results, submission, i),
                         either(requirement.permitted));
    }
    has_required |= has(requirement.required, test.verdict);
    has_message |= test.message.find(requirement.message) != std::string::npos ||
                   test.detail.find(requirement.message) != std::string::npos;
  }
  const std::string where = requirement.tests.empty() ? "" : " of " + requirement.tests;
  if (!has_required) {
    return covered ? fmt::format("gets {}, but should get {} on some test{}",
                                 describe_verdict(results, submission),
                                 either(requirement.required), where)
                   : fmt::format("is expected to get {} on {}, which names no test",
                                 either(requirement.required), requirement.tests);
  }
  if (!has_partial) return fmt::format("gets a partial score on no test{}", where);
  if (!has_message) {
    return fmt::format("gets the message '{}' on no test{}", requirement.message, where);
  }
  return requirement.score ? unmet_score(requirement, results, submission) : std::nullopt;
}

}  // namespace

std::optional<std::string> unmet_expectation(const Problem& problem, const Expectation& expectation,
                                             const Results& results,
                                             const SubmissionResult& submission) {
  const Verdict verdict = submission.verdict;
  if (!expectation.verdict.empty() && !has(expectation.verdict, verdict)) {
    return fmt::format("gets {}, but should get {}", describe_verdict(results, submission),
                       either(expectation.verdict));
  }
  if (has(expectation.sufficient, verdict)) return std::nullopt;
  if (verdict == Verdict::kJE || (!submission.message.empty() && expectation.verdict.empty())) {
    return "gets " + describe_verdict(results, submission);
  }
  for (const Requirement& requirement : expectation.requirements) {
    if (auto why = unmet(requirement, results, submission)) return why;
  }
  const ProblemScoring& scoring = problem.scoring;
  const std::optional<double> best =
      scoring.minimize && scoring.tree ? scoring.tree->lowest : results.max_score;
  if (expectation.partial_score && submission.score == best) {
    return fmt::format("gets the best score, {}, but should get only a part", best.value_or(0));
  }
  return std::nullopt;
}

}  // namespace gauntlet::judge
