#include "judge/report/feedback.h"

#include <algorithm>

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

std::string counterexample_text(const SubmissionResult& submission) {
  // That an accepted program is wrong is for the teacher to tell.
  if (!submission.hunted || submission.verdict == Verdict::kAC) return "";
  if (!submission.counterexample) return "\nNo small input that it fails was found.\n";
  const FailingInput& found = *submission.counterexample;
  const auto block = [](std::string_view title, const std::string& text) {
    return fmt::format("  {}:\n{}", title, indented(text.empty() ? "(nothing)" : text, "    "));
  };
  std::string text = fmt::format("\nA small input that it fails ({})\n{}", in_words(found.verdict),
                                 indented(found.message, "  "));
  text += block("input", found.input);
  if (found.expected) text += block("expected output", *found.expected);
  text += block("actual output", found.output);
  return found.detail.empty() ? text : text + block("details", found.detail);
}

std::string problem_text(const Results& results, const SubmissionResult& submission) {
  std::string text = printable_line(results.problem) + ": ";
  const bool graded = submission.verdict != Verdict::kJE;
  text += graded ? to_string(submission.verdict)
                 : "not graded, through a fault of the judge and none of yours";
  if (submission.score) text += ", score " + score_text(submission.score, results.max_score);
  if (graded) text += fmt::format(" ({})", in_words(submission.verdict));
  text += "\n" + indented(join(side_notes(submission), "\n"), "  ");
  if (!graded) return text;
  if (!submission.message.empty()) return text + "\n" + indented(submission.message, "");
  return text + "\n" + tests_text(results, submission) + counterexample_text(submission);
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

OutputFile claim_file(const OutputFile& folder, const std::string& name, WriteGuard& guard) {
  return guard.claim("--feedback", folder.path() / (name + ".txt"), Writes::kReport);
}

}  // namespace

void claim_feedback(const std::vector<std::string>& submissions, const OutputFile& folder,
                    WriteGuard& guard) {
  FileNames names;
  for (const std::string& name : submissions) claim_file(folder, names.next(name), guard);
}

void write_feedback(const std::vector<Results>& runs, const OutputFile& folder, WriteGuard& guard) {
  for (const Results& results : runs) {
    if (std::ranges::none_of(results.groups, &GroupInfo::is_public)) {
      note(results.problem +
           " has no group with 'public: true', so the feedback shows none of its tests");
    }
  }
  FileNames names;
  std::vector<std::function<void()>> writes;
  for (const Standing& standing : standings(runs)) {
    writes.emplace_back([&, standing, name = names.next(standing.name)] {
      write_output(claim_file(folder, name, guard), feedback_text(runs, standing));
    });
  }
  write_each(writes);
}

}  // namespace gauntlet::judge
