#include "judge/sweep/evidence.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge::sweeps {
namespace {

constexpr std::size_t kMostEvidenceLines = 16;
constexpr std::size_t kMostTestsNamed = 3;

std::string mark_of_test(const Outcome& test) {
  const bool passed = test.verdict == Verdict::kAC;
  std::string mark(1, passed ? '.' : to_string(test.verdict).front());
  if (test.points) return mark + fmt::format("({:.9g})", *test.points);
  if (test.credit && *test.credit != (passed ? 1 : 0))
    return mark + fmt::format("({:.9g})", *test.credit);
  return mark;
}

std::vector<std::string> split_marks(std::string_view text) {
  std::vector<std::string> marks;
  while (!text.empty()) {
    const bool is_scored = text.size() > 1 && text[1] == '(';
    const std::size_t size = is_scored ? std::min(text.find(')'), text.size() - 1) + 1 : 1;
    marks.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return marks;
}

// "WA", or "AC scoring 0.5".
std::string mark_in_words(const std::string& mark) {
  using enum Verdict;
  std::string words = "AC";
  for (const Verdict verdict : {kWA, kTLE, kMLE, kOLE, kRE, kJE, kSkip}) {
    if (to_string(verdict).front() == mark.front()) words = to_string(verdict);
  }
  return mark.size() > 2 ? words + " scoring " + mark.substr(2, mark.size() - 3) : words;
}

}  // namespace

std::string evidence_of(const SubmissionResult& row) {
  std::string text = row.message;
  if (const std::size_t error = text.find(" error: "); error != std::string::npos) {
    text.erase(0, text.rfind('\n', error) + 1);
  }
  const std::optional<std::size_t> deciding = summarize(row).deciding;
  if (text.empty() && deciding) text = row.tests[*deciding].detail;
  std::vector<std::string> lines = split_lines(trim(text));
  if (!row.message.empty() && lines.size() == 1) return "";
  if (lines.size() > kMostEvidenceLines) {
    // What a program wrote last is nearest to its failure, unless a sanitizer wrote it.
    if (row.message.empty() && lines[0].find("Sanitizer") == std::string::npos) {
      lines.erase(lines.begin(), lines.end() - kMostEvidenceLines);
      lines.front() = "...";
    } else {
      lines.resize(kMostEvidenceLines);
      lines.back() = "...";
    }
  }
  for (std::string& line : lines) line = printable_line(replace_all(line, "\t", "  "));
  return join(lines, "\n");
}

std::string test_marks(const SubmissionResult& row) {
  std::string marks;
  for (const TestResult& test : row.tests) marks += mark_of_test(test);
  return marks.find_first_not_of(".S") == std::string::npos ? "" : marks;
}

std::string changed_tests(const CellRecord& before, const Results& run,
                          const SubmissionResult& row) {
  std::vector<std::string> marks = split_marks(before.tests);
  const bool is_known = marks.size() == row.tests.size();
  if (!is_known) marks.assign(row.tests.size(), ".");
  std::vector<std::string> named;
  std::size_t count = 0;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const TestResult& test = row.tests[i];
    if (marks[i] == mark_of_test(test) || ++count > kMostTestsNamed) continue;
    named.push_back(
        fmt::format("{} {} {}{}", run.tests[i].name,
                    is_known ? fmt::format("was {}, now", mark_in_words(marks[i])) : "gets",
                    mark_in_words(mark_of_test(test)),
                    test.message.empty() ? "" : " (" + printable_line(test.message) + ")"));
  }
  if (count > named.size()) named.push_back(fmt::format("and {} more", count - named.size()));
  return printable(join(named, "; "));
}

}  // namespace gauntlet::judge::sweeps
