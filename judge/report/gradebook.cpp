#include "judge/report/gradebook.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/intake/program.h"
#include "judge/intake/teams.h"
#include "judge/intake/words.h"
#include "judge/report/notices.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

// Blackboard's "Homework 3 [Total Pts: 10 Score] |1234", whose words may be in any language.
struct BlackboardHeading {
  std::string title;
  std::string maximum;
  std::string display;  // "Score", "Letter", ...
};

std::optional<BlackboardHeading> read_blackboard_heading(const std::string& heading) {
  const std::size_t open = heading.rfind('[');
  const std::size_t close = heading.find(']', open);
  const std::size_t digit = heading.find_first_of("0123456789", heading.find(':', open));
  if (close == std::string::npos || digit > close) return std::nullopt;
  const std::string_view id = trim(std::string_view(heading).substr(close + 1));
  if (!id.starts_with('|') && heading.compare(open, 10, "[Total Pts") != 0) return std::nullopt;
  const std::size_t end = heading.find_first_not_of("0123456789.,", digit);
  return BlackboardHeading{std::string(trim(heading.substr(0, open))),
                           heading.substr(digit, end - digit),
                           std::string(trim(heading.substr(end, close - end)))};
}

// "Homework 3" for that or Canvas's "Homework 3 (1234)"; nothing for any other heading.
std::optional<std::string> assignment_title(const std::string& heading) {
  if (const auto blackboard = read_blackboard_heading(heading)) return blackboard->title;
  const std::size_t open = heading.rfind(" (");
  if (open == std::string::npos || !heading.ends_with(')') ||
      !parse_count(heading.substr(open + 2, heading.size() - open - 3))) {
    return std::nullopt;
  }
  return heading.substr(0, open);
}

std::string title_key(const std::string& title) { return join(name_words(title), ""); }

bool handed_nothing_in(const Standing& standing) {
  return std::ranges::all_of(standing.results, [](const SubmissionResult* result) {
    return result == nullptr || result->verdict == Verdict::kSkip;
  });
}

// As the row of a report that a student handed in beside their program.
bool has_no_program(const Standing* standing) {
  return std::ranges::all_of(standing->results, [](const SubmissionResult* result) {
    return result == nullptr || result->verdict == Verdict::kSkip ||
           result->message.starts_with(kNothingToRun);
  });
}

bool any_result(const Standing& standing, bool (*test)(const SubmissionResult&)) {
  return std::ranges::any_of(standing.results, [&](const SubmissionResult* result) {
    return result != nullptr && test(*result);
  });
}

bool is_excused(const SubmissionResult& result) { return result.adjustment.excused; }
bool is_set_by_teacher(const SubmissionResult& result) { return result.adjustment.by_teacher; }
bool is_in_doubt(const SubmissionResult& result) {
  return !result.doubt.empty() && !is_set_by_teacher(result) && !is_excused(result);
}
bool has_skipped_tests(const SubmissionResult& result) {
  return result.message.empty() &&
         std::ranges::count(result.tests, Verdict::kSkip, &TestResult::verdict) > 0;
}

// The rows of results that belong to each entry of the gradebook.
std::map<std::size_t, std::vector<const Standing*>> rows_by_entry(
    const std::vector<Standing>& rows, const Roster& roster, std::vector<std::string>& warnings) {
  std::map<std::size_t, std::vector<const Standing*>> by_entry;
  std::set<std::size_t> unsure;
  // The rows that a roster added say nothing of teams.
  for (const bool absent : {false, true}) {
    std::vector<const Standing*> some;
    std::vector<Student> students;
    for (const Standing& row : rows) {
      if (handed_nothing_in(row) != absent) continue;
      some.push_back(&row);
      students.push_back(row.student);
    }
    const Authors authors = find_authors(students, roster);
    for (std::size_t i = 0; i < some.size(); ++i) {
      for (const std::size_t entry : authors.works[i].entries) by_entry[entry].push_back(some[i]);
      if (!authors.works[i].entries.empty()) continue;
      warnings.push_back(some[i]->name + " matches no row of the gradebook, or more than one");
    }
    if (!absent) unsure = authors.unsure;
  }
  std::erase_if(unsure, [&](std::size_t entry) { return by_entry.contains(entry); });
  if (!unsure.empty()) {
    warnings.push_back(fmt::format(
        "the work may be that of teams, and no grade is filled in for {} with none of their own; "
        "give a --roster with a 'group' column",
        counted(unsure.size(), "student")));
  }
  return by_entry;
}

struct Edit {
  std::size_t end;
  std::string text;
};

std::string edited(const std::string& bytes, const std::map<std::size_t, Edit>& edits) {
  std::string text;
  std::size_t done = 0;
  for (const auto& [begin, edit] : edits) {
    text.append(bytes, done, begin - done).append(edit.text);
    done = edit.end;
  }
  return text.append(bytes, done);
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const std::string& column, const std::string& title)
    : roster_(read_roster(file)), column_(find_column(column, title)) {
  for (const Roster::Entry& entry : roster_.entries)
    grade_text(roster_.sheet.rows[entry.rows[0]], 0, 1);
}

const std::string& Gradebook::column_title() const { return (*roster_.sheet.header)[column_].text; }

std::size_t Gradebook::find_column(const std::string& column, const std::string& title) const {
  const Sheet& sheet = roster_.sheet;
  if (!sheet.header)
    throw UserError(Position{sheet.file.string()}, "the gradebook has no headings");
  const Sheet::Row& header = *sheet.header;
  const auto columns_where = [&](const auto& test) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (test(header[i].text)) found.push_back(i);
    }
    return found;
  };
  const auto called = [&](const std::string& name) {
    std::vector<std::size_t> exact =
        columns_where([&](const std::string& heading) { return heading == name; });
    if (!exact.empty()) return exact;
    return columns_where([&](const std::string& heading) {
      return !heading.empty() &&
             title_key(assignment_title(heading).value_or(heading)) == title_key(name);
    });
  };
  const std::vector<std::size_t> assignments = columns_where(assignment_title);
  std::vector<std::size_t> found = called(column.empty() ? title : column);
  if (found.empty() && column.empty()) found = called("Grade");
  if (found.empty() && column.empty() && roster_.worksheet) found = {roster_.worksheet->grade};
  if (found.empty() && column.empty() && assignments.size() == 1 &&
      std::ranges::none_of(roster_.entries, [&](const Roster::Entry& entry) {
        const std::string grade = text_at(sheet.rows[entry.rows[0]], assignments[0]);
        return grade.find_first_of("123456789") != std::string::npos;
      })) {
    found = assignments;
  }
  if (found.size() == 1) return found[0];

  std::vector<std::string> choices;
  for (const Sheet::Cell& cell : header) {
    if (assignments.empty() || assignment_title(cell.text))
      choices.push_back("'" + cell.text + "'");
  }
  throw UserError(sheet.position(header[0]),
                  fmt::format("{} column is called '{}'; give --gradebook-column one of {}",
                              found.empty() ? "no" : "more than one",
                              column.empty() ? title : column, join(choices, ", ")));
}

// Moodle has a column for the maximum, Canvas a row, and Blackboard puts it in the heading.
std::string Gradebook::maximum_for(const Sheet::Row& row) const {
  const Sheet& sheet = roster_.sheet;
  const auto refuse = [&](std::string_view kind) {
    throw UserError(sheet.position((*sheet.header)[column_]),
                    fmt::format("'{}' is graded {}, which no score maps to; make it take points, "
                                "and download it again",
                                column_title(), kind));
  };
  if (const auto heading = read_blackboard_heading(column_title())) {
    if (is_one_of(heading->display, "Letter Text Percentage Complete/Incomplete"))
      refuse("as " + heading->display);
    return heading->maximum;
  }
  for (std::size_t i = 0; i < sheet.header->size(); ++i) {
    const std::string heading = lower_case((*sheet.header)[i].text);
    const bool is_maximum =
        roster_.worksheet && roster_.worksheet->grade == column_ && roster_.worksheet->maximum == i;
    if ((is_maximum && text_at(row, i).find('\n') != std::string::npos) ||
        (heading == "scale" && roster_.system == "moodle")) {
      refuse("on a scale");
    }
    // A spreadsheet may have dropped the columns that a worksheet is known by.
    const bool is_named = is_one_of(
        title_key(heading),
        "maximumgrade bestwertung notemaximale calificaciónmáxima notamáxima votomassimo");
    if (is_maximum || is_named) return text_at(row, i);
  }
  for (std::size_t i = 0; i < roster_.entries[0].rows[0]; ++i) {
    for (const Sheet::Cell& cell : sheet.rows[i]) {
      if (lower_case(cell.text) == "points possible") return text_at(sheet.rows[i], column_);
    }
  }
  return "";
}

std::string Gradebook::grade_text(const Sheet::Row& row, double score,
                                  std::optional<double> most) const {
  const std::string maximum = maximum_for(row);
  if (maximum.empty()) return score_text(score);
  // The later of a point and a comma is the decimal mark; the other groups thousands.
  const std::size_t mark = maximum.find_last_of(".,");
  const bool decimal_comma = mark != std::string::npos && maximum[mark] == ',';
  const std::optional<double> possible =
      parse_number(replace_all(replace_all(maximum, decimal_comma ? "." : ",", ""), ",", "."));
  if (!possible || (mark != std::string::npos && maximum.size() - mark == 4 && decimal_comma)) {
    throw UserError(
        Position{roster_.sheet.file.string()},
        fmt::format("cannot tell how many points '{}' is worth from '{}'; write a plain number",
                    column_title(), maximum));
  }
  std::string text =
      score_text(most.value_or(0) > 0 && *possible > 0 ? score / *most * *possible : score);
  if (!decimal_comma || text.find('.') == std::string::npos) return text;
  return fmt::format("\"{}\"", replace_all(text, ".", ","));
}

Gradebook::Filled Gradebook::fill(const std::vector<Results>& runs) const {
  const Sheet& sheet = roster_.sheet;
  const std::vector<Standing> rows = standings(runs);
  for (const Standing& row : rows) {
    if (!any_result(row, has_skipped_tests)) continue;
    throw UserError(row.name +
                    " was not run on every test; for a gradebook, grade again without --fail-fast");
  }
  Filled filled;
  auto by_entry = rows_by_entry(rows, roster_, filled.warnings);
  std::map<std::size_t, Edit> edits;
  for (auto& [entry, graded] : by_entry) {
    if (!std::ranges::all_of(graded, has_no_program)) std::erase_if(graded, has_no_program);
    const Standing& standing = *graded[0];
    if (std::ranges::any_of(
            graded, [&](const Standing* other) { return other->score != standing.score; })) {
      filled.warnings.push_back(
          fmt::format("{} and {} are one student's; fill in that grade yourself", standing.name,
                      graded[1]->name));
      continue;
    }
    const bool excused = any_result(standing, is_excused);
    if (excused && roster_.system != "canvas") {
      filled.warnings.push_back(standing.name +
                                " is excused, which this gradebook has no mark for");
      continue;
    }
    if (any_result(standing, is_in_doubt)) {
      filled.warnings.push_back(fmt::format("the grade of {} is not filled in: {}", standing.name,
                                            remarks(standing.results)));
      continue;
    }
    for (const std::size_t index : roster_.entries[entry].rows) {
      const Sheet::Row& row = sheet.rows[index];
      const std::string before = text_at(row, column_);
      const bool stays =
          lower_case(before) == "ex" || (handed_nothing_in(standing) && !before.empty());
      if (stays && !excused && !any_result(standing, is_set_by_teacher)) continue;
      const std::string text = excused          ? "EX"
                               : standing.score ? grade_text(row, *standing.score, max_total(runs))
                                                : "";
      if (column_ < row.size()) {
        edits[row[column_].begin] = {row[column_].end, text};
      } else {
        edits[row.back().end] = {row.back().end,
                                 std::string(column_ + 1 - row.size(), sheet.separator) + text};
      }
      filled.grades += standing.score ? 1 : 0;
    }
  }
  filled.text = edited(sheet.bytes, edits);
  return filled;
}

}  // namespace gauntlet::judge
