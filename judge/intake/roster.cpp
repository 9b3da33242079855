#include "judge/intake/roster.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/intake/identity.h"
#include "judge/intake/unique_names.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

// The earlier a kind, the better it serves as a student's id.
enum class Column { kId, kLogin, kEmail, kName, kFirstName, kLastName, kOther };

constexpr std::array<std::string_view, 6> kHeadings = {
    "id identifier rosteridentifier studentid studentnumber studentno idnumber sid uid userid "
    "sisuserid canvasid canvasuserid matriculationnumber 학번 学号",
    "login loginid sisloginid username user account netid handle github githubusername githublogin "
    "아이디",
    "email emailaddress studentemail mail 이메일",
    "name student students fullname studentname 이름 성명 姓名",
    "firstname givenname first",
    "lastname familyname surname last"};

Column column_of(const std::string& heading) {
  static const std::map<std::string, Column> kColumns = [] {
    std::map<std::string, Column> columns;
    for (std::size_t i = 0; i < kHeadings.size(); ++i) {
      for (const std::string& word : name_words(kHeadings[i]))
        columns[word] = static_cast<Column>(i);
    }
    return columns;
  }();
  const auto found = kColumns.find(join(name_words(heading), ""));
  return found == kColumns.end() ? Column::kOther : found->second;
}

std::vector<Column> columns_of(const Sheet& sheet) {
  if (sheet.header) {
    std::vector<Column> columns;
    for (const Sheet::Cell& cell : *sheet.header) columns.push_back(column_of(cell.text));
    return columns;
  }
  if (std::ranges::any_of(sheet.rows,
                          [](const Sheet::Row& row) { return !text_at(row, 1).empty(); })) {
    throw UserError(
        sheet.position(sheet.rows[0][0]),
        "no column says who the students are; head one 'id', 'username', 'email' or 'name'");
  }
  return {Column::kName};
}

Student student_of(const Sheet& sheet, const Sheet::Row& row, const std::vector<Column>& columns) {
  std::multimap<Column, std::string> cells;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    if (columns[i] == Column::kOther || row[i].text.empty()) continue;
    if (row[i].text.find('\n') != std::string::npos) {
      throw UserError(sheet.position(row[i]),
                      "a name or id runs over several lines; is a quote missing?");
    }
    // A spreadsheet may have shown an id as 123.0.
    const std::string& text = row[i].text;
    const std::string whole = text.substr(0, text.find('.'));
    cells.emplace(columns[i], is_number(whole) && text == whole + ".0" ? whole : text);
  }
  Student student;
  for (const auto& [column, text] : cells) {
    if (column < Column::kName && student.id.empty()) {
      student.id = text;
    } else if (column < Column::kName) {
      student.aliases.push_back(text);
    } else if (student.name.empty()) {
      student.name = text;
    } else if (!cells.contains(Column::kName)) {
      student.name += " " + text;
    }
  }
  return student;
}

constexpr std::string_view kParticipant = "Participant ";

std::string system_of(const Sheet& sheet) {
  if (!sheet.header) return "";
  const Sheet::Row& header = *sheet.header;
  if (lower_case(text_at(header, 0)) == "student" && lower_case(text_at(header, 1)) == "id" &&
      std::ranges::count(header, "Section", &Sheet::Cell::text) > 0) {
    return "canvas";
  }
  return !sheet.rows.empty() && text_at(sheet.rows[0], 0).starts_with(kParticipant) ? "moodle" : "";
}

}  // namespace

Roster read_roster(const fs::path& file) {
  Roster roster{
      read_sheet(file, [](const std::string& text) { return column_of(text) != Column::kOther; })};
  const Sheet& sheet = roster.sheet;
  roster.system = system_of(sheet);
  const std::vector<Column> columns = columns_of(sheet);
  std::map<std::pair<std::string, std::string>, std::size_t> listed;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    Student student = student_of(sheet, sheet.rows[row], columns);
    if (student.id.empty() &&
        (student.name.empty() || lower_case(student.name) == "points possible"))
      continue;
    if (roster.system == "moodle" && student.id.starts_with(kParticipant)) {
      student.id.erase(0, kParticipant.size());
    }
    if (!roster.system.empty()) {
      student.system = roster.system;
      student.account = student.id;
    }
    // One student may be listed in two sections. Without an id, they could be two students.
    const auto [place, is_new] =
        listed.emplace(std::pair(student.id, student.name), roster.entries.size());
    if (is_new || student.id.empty()) {
      roster.entries.push_back({std::move(student), {row}});
    } else {
      roster.entries[place->second].rows.push_back(row);
    }
  }
  if (roster.entries.empty())
    throw UserError(Position{file.string()}, "the file lists no students");
  return roster;
}

void apply_roster(const Roster& roster, Batch& batch) {
  std::vector<Student> students;
  students.reserve(batch.hand_ins.size());
  for (const HandIn& hand_in : batch.hand_ins) students.push_back(hand_in.student);
  const std::vector<std::optional<std::size_t>> matches = identify(students, roster);
  std::vector<bool> handed_in(roster.entries.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (!matches[i]) {
      batch.warnings.push_back(fmt::format(
          "{} matches nobody on the roster, or more than one student", batch.hand_ins[i].name));
      continue;
    }
    handed_in[*matches[i]] = true;
    const Student& listed = roster.entries[*matches[i]].student;
    Student& student = batch.hand_ins[i].student;
    if (!listed.id.empty()) student.id = listed.id;
    if (!listed.name.empty()) student.name = listed.name;
    student.aliases = listed.aliases;
    if (!listed.system.empty())
      std::tie(student.system, student.account) = std::tie(listed.system, listed.account);
  }
  for (std::size_t i = 0; i < roster.entries.size(); ++i) {
    const Student& student = roster.entries[i].student;
    if (handed_in[i]) continue;
    batch.hand_ins.push_back({student.name.empty() ? student.id : student.name, student});
  }
  number_equal_names(batch.hand_ins);
}

}  // namespace gauntlet::judge
