#include "judge/verify/submissions.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "judge/score/expectations.h"

namespace gauntlet::judge {
namespace {

using Level = Finding::Level;

std::vector<std::string> catching_tests(const Results& results,
                                        const SubmissionResult& submission) {
  std::vector<std::string> names;
  for (std::size_t test = 0; test < results.tests.size(); ++test) {
    const Verdict verdict = submission.tests[test].verdict;
    if (verdict != Verdict::kAC && verdict != Verdict::kSkip)
      names.push_back(results.tests[test].name);
  }
  return names;
}

std::string first_failure(const Results& results, const SubmissionResult& submission) {
  for (std::size_t test = 0; test < results.tests.size(); ++test) {
    const TestResult& result = submission.tests[test];
    if (result.verdict != Verdict::kAC && result.verdict != Verdict::kSkip) {
      return fmt::format("\n  {} on {}: {}", to_string(result.verdict), results.tests[test].name,
                         result.message);
    }
  }
  return "";
}

}  // namespace

Finding verify_expectations(const Problem& problem, const Results& results) {
  if (problem.submissions.empty()) {
    return {Level::kWarning, "submissions",
            "there are none; name a folder of them with 'submissions'"};
  }
  std::vector<std::string> unmet;
  std::vector<std::string> skipped;
  std::size_t passing = 0;
  for (std::size_t i = 0; i < problem.submissions.size(); ++i) {
    const Expectation& expectation = problem.submissions[i].expectation;
    const SubmissionResult& submission = results.submissions[i];
    if (submission.lacks_toolchain) {
      skipped.push_back(fmt::format("{} was skipped: {}", submission.name, submission.message));
    } else if (const auto reason = unmet_expectation(problem, expectation, results, submission)) {
      unmet.push_back(
          fmt::format("{}: {}{}", submission.name, *reason, first_failure(results, submission)));
    } else if (expectation.must_pass()) {
      ++passing;
    }
  }
  const std::size_t judged = problem.submissions.size() - skipped.size();
  Finding finding{.subject = "submissions", .details = unmet};
  finding.details.insert(finding.details.end(), skipped.begin(), skipped.end());
  if (unmet.empty()) {
    finding.level = skipped.empty() && passing > 0 ? Level::kOk : Level::kWarning;
    finding.summary = fmt::format("{} of {} get the verdict that their folder names; {} accepted{}",
                                  judged, judged, passing, passing > 1 ? " ones agree" : "");
  } else {
    finding.level = Level::kFailure;
    finding.summary = fmt::format("{} of {} do not get the verdict that their folder names",
                                  unmet.size(), judged);
  }
  return finding;
}

Finding verify_catches(const Problem& problem, const Results& results) {
  Finding finding{.subject = "catches"};
  std::size_t caught = 0;
  for (std::size_t i = 0; i < problem.submissions.size(); ++i) {
    const std::vector<std::string> tests = catching_tests(results, results.submissions[i]);
    if (problem.submissions[i].expectation.must_pass() || tests.empty()) continue;
    ++caught;
    if (tests.size() == 1) {
      finding.details.push_back(
          fmt::format("only {} catches {}", tests[0], results.submissions[i].name));
    }
  }
  if (caught == 0) return {Level::kSkipped, "catches", "no wrong program was caught"};
  finding.summary = fmt::format("{} caught, {} by only one test", counted(caught, "wrong program"),
                                finding.details.size());
  return finding;
}

std::string format_submissions(const Problem& problem, const Results& results, bool colour) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::vector<Cell>> rows = {{{"submission", Colour::kBold},
                                          {"verdict", Colour::kBold},
                                          {"score", Colour::kBold, true},
                                          {"slowest", Colour::kBold, true},
                                          {"caught by", Colour::kBold}}};
  for (std::size_t i = 0; i < problem.submissions.size(); ++i) {
    const SubmissionResult& submission = results.submissions[i];
    if (submission.lacks_toolchain) {
      rows.push_back({{submission.name}, {"skipped", Colour::kDim}});
      continue;
    }
    Duration slowest{};
    for (const TestResult& test : submission.tests) slowest = std::max(slowest, test.cpu);
    std::vector<std::string> tests = catching_tests(results, submission);
    const std::size_t more = tests.size() - std::min(tests.size(), kMostNamed);
    tests.resize(tests.size() - more);
    const bool unmet =
        unmet_expectation(problem, problem.submissions[i].expectation, results, submission)
            .has_value();
    rows.push_back(
        {{submission.name},
         {std::string(to_string(submission.verdict)) + (unmet ? " (unexpected)" : ""),
          unmet ? Colour::kRed : Colour::kGreen},
         {submission.score ? fmt::format("{:.4g}", *submission.score) : "", Colour::kPlain, true},
         {to_string(slowest), Colour::kPlain, true},
         {join(tests, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "")}});
  }
  return format_table(rows, colour);
}

}  // namespace gauntlet::judge
