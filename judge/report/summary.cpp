#include "judge/report/summary.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// Compilers often open with context, such as "In function 'int main()':".
std::string telling_line(const std::string& message) {
  const std::vector<std::string> lines = split_lines(message);
  const auto error = std::ranges::find_if(lines, [](const std::string& line) {
    return lower_case(line).find("error") != std::string::npos;
  });
  return error != lines.end() ? *error : lines.empty() ? "" : lines.front();
}

}  // namespace

bool failed(Verdict verdict) { return verdict != Verdict::kAC && verdict != Verdict::kSkip; }

Summary summarize(const SubmissionResult& submission) {
  Summary summary;
  std::optional<std::size_t> first_failure;
  for (std::size_t i = 0; i < submission.tests.size(); ++i) {
    const TestResult& test = submission.tests[i];
    if (test.verdict == Verdict::kSkip) continue;
    ++summary.run;
    summary.slowest = std::max(summary.slowest, test.cpu);
    summary.largest = std::max(summary.largest, test.memory);
    if (test.verdict == Verdict::kAC) {
      ++summary.passed;
      continue;
    }
    if (!first_failure) first_failure = i;
    if (!summary.deciding && test.verdict == submission.verdict) summary.deciding = i;
  }
  if (!summary.deciding) summary.deciding = first_failure;
  return summary;
}

std::string headline(const Results& results, const SubmissionResult& submission) {
  if (submission.verdict == Verdict::kCE) return telling_line(submission.message);
  if (!submission.message.empty()) return split_lines(submission.message).front();
  const std::optional<std::size_t> index = summarize(submission).deciding;
  if (!index) return "";
  const std::string& message = submission.tests[*index].message;
  const std::string& name = results.tests[*index].name;
  return (name.find('/') == std::string::npos ? "test " : "") + name +
         (message.empty() ? "" : ": " + message);
}

std::vector<Standing> standings(const std::vector<Results>& runs) {
  std::vector<Standing> rows;
  std::map<std::string_view, std::size_t> row_of;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const SubmissionResult& submission : runs[run].submissions) {
      const auto [place, is_new] = row_of.emplace(submission.name, rows.size());
      if (is_new) rows.push_back({submission.name, submission.student});
      Standing& row = rows[place->second];
      row.results.resize(runs.size());
      row.results[run] = &submission;
      if (row.verdict == Verdict::kAC || submission.verdict == Verdict::kJE ||
          (row.verdict == Verdict::kSkip && failed(submission.verdict))) {
        row.verdict = submission.verdict;
      }
      row.score = row.score && submission.score ? std::optional(*row.score + *submission.score)
                                                : std::nullopt;
      if (submission.adjustment.total) row.score = submission.adjustment.total;
    }
  }
  return rows;
}

std::optional<double> max_total(const std::vector<Results>& runs) {
  double total = 0;
  for (const Results& results : runs) {
    if (!results.max_score) return std::nullopt;
    total += *results.max_score;
  }
  return total;
}

bool has_subtasks(const Results& results) {
  return results.groups.size() > 1 &&
         std::ranges::any_of(results.groups,
                             [](const GroupInfo& group) { return group.max_score.has_value(); });
}

std::string group_name(const GroupInfo& group) { return group.name.empty() ? "tests" : group.name; }

std::string score_text(std::optional<double> score) {
  // Adding zero turns -0 into 0.
  return score ? fmt::format("{}", std::round(*score * 100) / 100 + 0.0) : "";
}

std::string score_text(std::optional<double> score, std::optional<double> most) {
  return score && most ? score_text(score) + "/" + score_text(most) : score_text(score);
}

std::string student_text(const Student& student) {
  if (student.name.empty() || student.name == student.id) return student.id;
  return student.id.empty() ? student.name : fmt::format("{} ({})", student.name, student.id);
}

std::string input_excerpt(const TestInfo& test) {
  constexpr std::size_t kMostLines = 14;
  constexpr std::size_t kMostBytes = 300;
  std::vector<std::string> lines = split_lines(test.input_head.substr(0, kMostBytes));
  const bool more = lines.size() > kMostLines || test.input_head.size() > kMostBytes;
  lines.resize(std::min(lines.size(), kMostLines));
  return join(lines, "\n") + (more ? " ..." : "");
}

}  // namespace gauntlet::judge
