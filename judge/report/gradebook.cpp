#include "judge/report/gradebook.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/intake/identity.h"
#include "judge/intake/program.h"
#include "judge/intake/words.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

// "Homework 3" for Canvas's "Homework 3 (1234)"; nothing for a heading that is no assignment's.
std::optional<std::string> assignment_title(const std::string& heading) {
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

// Moodle has a column for the maximum, and Canvas a row.
std::string Gradebook::maximum_for(const Sheet::Row& row) const {
  const Sheet& sheet = roster_.sheet;
  for (std::size_t i = 0; i < sheet.header->size(); ++i) {
    if (lower_case((*sheet.header)[i].text) == "maximum grade") return text_at(row, i);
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
  std::vector<Student> students(rows.size());
  std::ranges::transform(rows, students.begin(), &Standing::student);
  const std::vector<std::optional<std::size_t>> matches = identify(students, roster_);

  Filled filled;
  std::map<std::size_t, std::vector<const Standing*>> by_entry;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (matches[i]) {
      by_entry[*matches[i]].push_back(&rows[i]);
    } else {
      filled.warnings.push_back(rows[i].name +
                                " matches no row of the gradebook, or more than one");
    }
  }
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
    for (const std::size_t index : roster_.entries[entry].rows) {
      const Sheet::Row& row = sheet.rows[index];
      const std::string before = text_at(row, column_);
      if (lower_case(before) == "ex" || (handed_nothing_in(standing) && !before.empty())) continue;
      const std::string text =
          standing.score ? grade_text(row, *standing.score, max_total(runs)) : "";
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
