#include "judge/report/csv.h"

#include <csv.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/notices.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using Fields = std::vector<std::string>;

constexpr std::size_t kLongestText = 1000;

void add_fields(Fields& row, const Fields& cells) {
  row.insert(row.end(), cells.begin(), cells.end());
}

Fields problem_headings(const Results& results) {
  Fields row = {"passed", "tests", "cpu_ms", "memory_kib", "language"};
  if (has_subtasks(results)) {
    for (const GroupInfo& group : results.groups)
      row.push_back(csv_cell(group_name(group) + " score"));
  }
  row.emplace_back("message");
  return row;
}

Fields problem_cells(const Results& results, const SubmissionResult& submission) {
  const Summary summary = summarize(submission);
  Fields row = {std::to_string(summary.passed), std::to_string(results.tests.size()),
                summary.run > 0 ? fmt::format("{:.1f}", to_milliseconds(summary.slowest)) : "",
                summary.run > 0 ? std::to_string(summary.largest.count >> 10) : "",
                csv_cell(submission.language)};
  for (std::size_t i = 0; has_subtasks(results) && i < results.groups.size(); ++i) {
    const bool scored = submission.score && i < submission.groups.size();
    row.push_back(scored ? score_text(submission.groups[i].score) : "");
  }
  row.push_back(csv_cell(headline(results, submission)));
  return row;
}

Fields part_headings(const Results& results) {
  return {csv_cell(results.problem + " verdict"), csv_cell(results.problem + " score"),
          csv_cell(results.problem + " message")};
}

Fields part_cells(const Results& results, const SubmissionResult* submission) {
  if (submission == nullptr) return Fields(part_headings(results).size());
  return {std::string(to_string(submission->verdict)), score_text(submission->score),
          csv_cell(headline(results, *submission))};
}

}  // namespace

// Quotes do not stop a spreadsheet from evaluating a cell; a leading apostrophe does.
std::string csv_cell(std::string_view bytes) {
  std::string text = printable_line(bytes, kLongestText);
  if (trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

void write_csv(const std::vector<Results>& runs, Output& output) {
  const bool single = runs.size() == 1;
  Fields headings = {"name", "student_id", "student_name", "late", "verdict", "score", "max_score"};
  for (const Results& results : runs) {
    add_fields(headings, single ? problem_headings(results) : part_headings(results));
  }
  const std::vector<Standing> rows = standings(runs);
  const bool has_notes =
      std::ranges::any_of(rows, [](const Standing& row) { return !remarks(row.results).empty(); });
  if (has_notes) headings.emplace_back("note");
  output << join(headings, ",") << "\r\n";
  for (const Standing& standing : rows) {
    Fields row = {csv_cell(standing.name),         csv_cell(standing.student.id),
                  csv_cell(standing.student.name), standing.student.late ? "late" : "",
                  verdict_text(standing),          score_text(standing.score),
                  score_text(max_total(runs))};
    for (std::size_t i = 0; i < runs.size(); ++i) {
      add_fields(row, single ? problem_cells(runs[i], *standing.results[i])
                             : part_cells(runs[i], standing.results[i]));
    }
    if (has_notes) row.push_back(csv_cell(remarks(standing.results)));
    output << join(row, ",") << "\r\n";
  }
}

}  // namespace gauntlet::judge
