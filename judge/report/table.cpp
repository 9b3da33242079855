#include "judge/report/table.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/notices.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using Row = std::vector<Cell>;

constexpr std::size_t kMostExplained = 5;  // submissions, for failures to be shown in full
constexpr std::size_t kLongestNote = 140;
constexpr std::size_t kMostMessageLines = 30;

Cell heading(std::string text) { return {std::move(text), Colour::kBold}; }
Cell figure_heading(std::string text) { return {std::move(text), Colour::kBold, true}; }
Cell figure(std::string text) { return {std::move(text), Colour::kPlain, true}; }

// The columns that say who each row is, under their headings.
std::vector<Row> name_columns(const std::vector<Standing>& rows) {
  const bool students = std::ranges::any_of(rows, [](const Standing& row) {
    return !row.student.id.empty() || !row.student.name.empty();
  });
  std::vector<Row> table = {{heading("Submission")}};
  if (students) table.back().push_back(heading("Student"));
  for (const Standing& row : rows) {
    table.push_back({{row.name}});
    if (students) {
      table.back().push_back({student_text(row.student) + (row.student.late ? ", late" : "")});
    }
  }
  return table;
}

void append(Row& row, const Row& cells) { row.insert(row.end(), cells.begin(), cells.end()); }

std::string problem_table(const Results& results, const std::vector<Standing>& rows, bool notes,
                          bool colour) {
  std::vector<Row> table = name_columns(rows);
  append(table[0], {heading("Verdict"), figure_heading("Score"), figure_heading("Passed"),
                    figure_heading("Time"), figure_heading("Memory")});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SubmissionResult& submission = *rows[i].results[0];
    const Summary summary = summarize(submission);
    const auto measured = [&](std::string text) {
      return figure(summary.run > 0 ? std::move(text) : "-");
    };
    append(table[i + 1], {verdict_cell(submission.verdict),
                          figure(submission.score ? score_text(submission.score) : "-"),
                          measured(fmt::format("{}/{}", summary.passed, results.tests.size())),
                          measured(to_string(summary.slowest)),
                          measured(to_string(summary.largest)),
                          {notes ? printable_line(headline(results, submission), kLongestNote) : "",
                           Colour::kDim}});
  }
  return format_table(table, colour);
}

std::string totals_table(const std::vector<Results>& runs, const std::vector<Standing>& rows,
                         bool colour) {
  std::vector<Row> table = name_columns(rows);
  for (const Results& results : runs) table[0].push_back(heading(results.problem));
  table[0].push_back(figure_heading("Total"));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const SubmissionResult* submission : rows[i].results) {
      Cell& cell = table[i + 1].emplace_back();
      if (submission == nullptr) continue;
      cell = verdict_cell(submission->verdict);
      cell.text = fmt::format("{:4} {}", cell.text, score_text(submission->score));
    }
    table[i + 1].push_back(figure(rows[i].score ? score_text(rows[i].score) : "-"));
  }
  return format_table(table, colour);
}

std::string subtask_table(const Results& results, const SubmissionResult& submission, bool colour) {
  std::vector<Row> table = {{heading("Group"), heading("Verdict"), figure_heading("Score")}};
  for (std::size_t i = 0; i < submission.groups.size(); ++i) {
    table.push_back({{group_name(results.groups[i])},
                     verdict_cell(submission.groups[i].verdict),
                     figure(score_text(submission.groups[i].score, results.groups[i].max_score))});
  }
  return format_table(table, colour);
}

std::string title(const Results& results, bool colour) {
  return fmt::format("{}: {}, {}, {}{}\n",
                     painted(printable_line(results.problem), Colour::kBold, colour),
                     counted(results.tests.size(), "test"), to_string(results.limits.time),
                     to_string(results.limits.memory),
                     results.max_score ? ", scored out of " + score_text(results.max_score) : "");
}

std::string explanation(const Results& results, const SubmissionResult& submission) {
  const std::optional<std::size_t> index = summarize(submission).deciding;
  if (submission.message.empty() && index) {
    return describe_failure(results.tests[*index], submission.tests[*index]);
  }
  std::vector<std::string> lines = split_lines(submission.message);
  if (lines.size() > kMostMessageLines) {
    lines.resize(kMostMessageLines);
    lines.emplace_back("...");
  }
  return fmt::format("{}\n{}", to_string(submission.verdict), indented(join(lines, "\n"), "  "));
}

std::string adjustments(const std::vector<Standing>& rows) {
  std::string text;
  for (const Standing& row : rows) {
    if (const std::string note = remarks(row.results); !note.empty()) {
      text += fmt::format("{}: {}\n", printable_line(row.name), printable_line(note, 1000));
    }
  }
  return text.empty() ? "" : "\n" + text;
}

std::string tally(const std::vector<Standing>& rows) {
  std::map<std::pair<Verdict, std::string>, std::size_t> counts;
  for (const Standing& row : rows) ++counts[{row.verdict, verdict_text(row)}];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, verdict.second));
  }
  return fmt::format("{}: {}\n", counted(rows.size(), "submission"), join(parts, ", "));
}

}  // namespace

Cell verdict_cell(Verdict verdict) {
  const Colour colour = verdict == Verdict::kAC     ? Colour::kGreen
                        : verdict == Verdict::kWA   ? Colour::kRed
                        : verdict == Verdict::kJE   ? Colour::kMagenta
                        : verdict == Verdict::kSkip ? Colour::kDim
                                                    : Colour::kYellow;
  return {std::string(to_string(verdict)), colour};
}

std::string indented(std::string_view text, std::string_view indent) {
  std::string result;
  for (const std::string& line : split_lines(printable(text))) {
    result.append(line.empty() ? "" : indent).append(line) += '\n';
  }
  return result;
}

std::string describe_failure(const TestInfo& test, const TestResult& result) {
  std::string text = fmt::format("{} on {}\n{}", to_string(result.verdict),
                                 printable_line(test.name), indented(result.message, "  "));
  text += indented(result.detail, "    ");
  if (!test.input_head.empty()) text += "  input:\n" + indented(input_excerpt(test), "    ");
  return text;
}

std::string format_results(const std::vector<Results>& runs, bool colour) {
  std::string text;
  std::vector<std::pair<const Results*, const SubmissionResult*>> rejected;
  for (const Results& results : runs) {
    text += title(results, colour);
    for (const SubmissionResult& submission : results.submissions) {
      if (submission.verdict != Verdict::kAC) rejected.emplace_back(&results, &submission);
    }
  }
  for (const std::string& notice : notices(runs)) {
    text += "\n" + painted(notice, Colour::kYellow, colour) + "\n";
  }
  const std::vector<Standing> rows = standings(runs);
  const bool few = rows.size() <= kMostExplained;
  text += "\n" + (runs.size() == 1 ? problem_table(runs[0], rows, !few, colour)
                                   : totals_table(runs, rows, colour));
  text += adjustments(rows);
  if (!few) return text + "\n" + tally(rows);
  if (runs.size() == 1 && rows.size() == 1 && has_subtasks(runs[0]) &&
      runs[0].submissions[0].message.empty()) {
    text += "\n" + subtask_table(runs[0], runs[0].submissions[0], colour);
  }
  for (const auto& [results, submission] : rejected) {
    const std::string label = submission->name + (runs.size() > 1 ? ", " + results->problem : "");
    text += fmt::format("\n{}: {}", painted(printable_line(label), Colour::kBold, colour),
                        explanation(*results, *submission));
  }
  return text;
}

}  // namespace gauntlet::judge
