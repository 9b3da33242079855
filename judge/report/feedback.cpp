#include "judge/report/feedback.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/output.h"
#include "judge/report/summary.h"
#include "judge/report/table.h"

namespace gauntlet::judge {
namespace {

std::string tests_text(const Results& results, const SubmissionResult& submission) {
  std::string text;
  std::size_t hidden = 0;
  std::size_t hidden_passed = 0;
  for (std::size_t i = 0; i < results.tests.size(); ++i) {
    const TestInfo& test = results.tests[i];
    const TestResult& result = submission.tests[i];
    if (!results.groups[test.group].is_public) {
      ++hidden;
      hidden_passed += result.verdict == Verdict::kAC ? 1 : 0;
    } else if (failed(result.verdict)) {
      text += describe_failure(test, result);
    } else {
      text += fmt::format("{} on {}\n", to_string(result.verdict), printable_line(test.name));
    }
  }
  if (hidden > 0) text += fmt::format("Hidden tests: {} of {} passed\n", hidden_passed, hidden);
  return text;
}

std::string problem_text(const Results& results, const SubmissionResult& submission) {
  const std::string problem = printable_line(results.problem);
  if (submission.verdict == Verdict::kJE) {
    return problem + ": not graded, through a fault of the judge and none of yours\n";
  }
  return fmt::format("{}: {}, score {}\n\n{}", problem, to_string(submission.verdict),
                     score_text(submission.score, results.max_score),
                     submission.message.empty() ? tests_text(results, submission)
                                                : indented(submission.message, ""));
}

std::string feedback_text(const std::vector<Results>& runs, const Standing& standing) {
  std::string text = "Submission: " + printable_line(standing.name);
  text += standing.student.late ? " (late)\n" : "\n";
  if (const std::string student = student_text(standing.student); !student.empty()) {
    text += "Student: " + printable_line(student) + "\n";
  }
  if (runs.size() > 1 && standing.score) {
    text += "Total: " + score_text(standing.score, max_total(runs)) + "\n";
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (standing.results[i] != nullptr) text += "\n" + problem_text(runs[i], *standing.results[i]);
  }
  return text;
}

// A name that any file system takes, and that differs from `taken` in more than its case.
std::string file_name(const std::string& submission, std::set<std::string>& taken) {
  constexpr std::size_t kMostBytes = 200;
  std::string stem = printable_line(submission, kMostBytes);
  if (stem.size() > kMostBytes) stem = printable_line(submission, kMostBytes / 8);
  for (char& c : stem) {
    if (std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos) c = '_';
  }
  if (stem.empty() || stem.starts_with('.') || stem.starts_with('-')) stem.insert(0, "_");
  std::string name = stem;
  for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) {
    name = fmt::format("{} ({})", stem, copy);
  }
  return name + ".txt";
}

OutputFile claim_file(const OutputFile& folder, const std::string& name, WriteGuard& guard) {
  return guard.claim("--feedback", folder.path() / name, Writes::kReport);
}

}  // namespace

void claim_feedback(const std::vector<std::string>& submissions, const OutputFile& folder,
                    WriteGuard& guard) {
  std::set<std::string> taken;
  for (const std::string& name : submissions) claim_file(folder, file_name(name, taken), guard);
}

void write_feedback(const std::vector<Results>& runs, const OutputFile& folder, WriteGuard& guard) {
  for (const Results& results : runs) {
    if (std::ranges::none_of(results.groups, &GroupInfo::is_public)) {
      note(results.problem +
           " has no group with 'public: true', so the feedback shows none of its tests");
    }
  }
  std::set<std::string> taken;
  std::vector<std::function<void()>> writes;
  for (const Standing& standing : standings(runs)) {
    writes.emplace_back([&, standing, name = file_name(standing.name, taken)] {
      write_output(claim_file(folder, name, guard), feedback_text(runs, standing));
    });
  }
  write_each(writes);
}

}  // namespace gauntlet::judge
