#include "judge/intake/roster.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/intake/teams.h"
#include "judge/intake/unique_names.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

// The earlier a kind, the better it serves as a student's id.
enum class Column { kId, kLogin, kEmail, kName, kFirstName, kLastName, kTeam, kSubmitted, kOther };

constexpr std::array<std::string_view, 8> kHeadings = {
    "id identifier rosteridentifier studentid studentnumber studentno idnumber sid uid userid "
    "sisuserid canvasid canvasuserid matriculationnumber 학번 学号",
    "login loginid sisloginid username user account netid handle github githubusername githublogin "
    "아이디",
    "email emailaddress studentemail mail 이메일",
    "name student students fullname studentname 이름 성명 姓名",
    "firstname givenname first",
    "lastname familyname surname last",
    "team teamname group groupname projectgroup 팀",
    "submitted submittedat lastmodifiedsubmission"};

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
    if (columns[i] >= Column::kTeam || row[i].text.empty()) continue;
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

// Fills in what headings in another language leave open.
void add_worksheet_columns(const Sheet& sheet, const Worksheet& worksheet,
                           std::vector<Column>& columns) {
  columns.resize(std::max(columns.size(), sheet.rows[0].size()), Column::kOther);
  const auto fill = [&](std::optional<std::size_t> index, Column column) {
    if (index && std::ranges::count(columns, column) == 0 && columns[*index] == Column::kOther)
      columns[*index] = column;
  };
  columns[worksheet.identifier] = Column::kId;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string text = text_at(sheet.rows[0], i);
    if (text.find('@') != text.npos && text.find(' ') == text.npos) fill(i, Column::kEmail);
  }
  if (lower_case(text_at(*sheet.header, worksheet.grade)) == "grade") return;
  fill(worksheet.name, Column::kName);
  fill(worksheet.team, Column::kTeam);
}

std::string cell_of(const Sheet::Row& row, const std::vector<Column>& columns, Column column) {
  return text_at(row, std::ranges::count(columns, column) > 0
                          ? std::ranges::find(columns, column) - columns.begin()
                          : row.size());
}

void give_identity(const Roster::Entry& entry, HandIn& hand_in) {
  const Student& listed = entry.student;
  Student& student = hand_in.student;
  if (!listed.id.empty()) student.id = listed.id;
  if (!listed.name.empty()) student.name = listed.name;
  student.aliases = listed.aliases;
  if (!listed.system.empty())
    std::tie(student.system, student.account) = std::tie(listed.system, listed.account);
  if (std::ranges::any_of(entry.submitted, is_digit)) hand_in.submitted = entry.submitted;
}

constexpr std::string_view kParticipant = "Participant ";

std::string system_of(const Sheet& sheet) {
  if (!sheet.header) return "";
  const auto has = [&](std::string_view heading) {
    return std::ranges::any_of(
        *sheet.header, [&](const Sheet::Cell& cell) { return lower_case(cell.text) == heading; });
  };
  if (has("student") && has("id") && has("section")) return "canvas";
  return !sheet.rows.empty() && text_at(sheet.rows[0], 0).starts_with(kParticipant) ? "moodle" : "";
}

}  // namespace

Roster read_roster(const fs::path& file) {
  Roster roster{
      read_sheet(file, [](const std::string& text) { return column_of(text) < Column::kTeam; })};
  const Sheet& sheet = roster.sheet;
  roster.worksheet = read_worksheet(roster.sheet);
  const std::optional<Worksheet>& worksheet = roster.worksheet;
  roster.system = worksheet ? "moodle" : system_of(sheet);
  const std::string participant = worksheet ? worksheet->participant : std::string(kParticipant);
  std::vector<Column> columns = columns_of(sheet);
  if (worksheet) add_worksheet_columns(sheet, *worksheet, columns);
  // Canvas names its downloads by "ID", wherever that column has been moved.
  for (std::size_t i = 0; roster.system == "canvas" && i < columns.size(); ++i) {
    if (columns[i] == Column::kId && lower_case(text_at(*sheet.header, i)) != "id")
      columns[i] = Column::kLogin;
  }
  std::map<std::pair<std::string, std::string>, std::size_t> listed;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    Student student = student_of(sheet, sheet.rows[row], columns);
    if (student.id.empty() &&
        (student.name.empty() || lower_case(student.name) == "points possible"))
      continue;
    if (roster.system == "moodle" && student.id.starts_with(participant)) {
      student.id.erase(0, participant.size());
    }
    if (!roster.system.empty()) {
      student.system = roster.system;
      student.account = student.id;
    }
    // One student may be listed in two sections. Without an id, they could be two students.
    const auto [place, is_new] =
        listed.emplace(std::pair(student.id, student.name), roster.entries.size());
    if (is_new || student.id.empty()) {
      roster.entries.push_back({std::move(student),
                                {row},
                                cell_of(sheet.rows[row], columns, Column::kTeam),
                                cell_of(sheet.rows[row], columns, Column::kSubmitted)});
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
  const Authors authors = find_authors(students, roster);
  const auto title_of = [](const Student& student) {
    return student.name.empty() ? student.id : student.name;
  };
  std::vector<bool> handed_in(roster.entries.size());
  const std::vector<HandIn> hand_ins = std::exchange(batch.hand_ins, {});
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const Authors::Work& work = authors.works[i];
    if (work.entries.empty()) {
      batch.warnings.push_back(fmt::format(
          "{} matches nobody on the roster, or more than one student", hand_ins[i].name));
      batch.hand_ins.push_back(hand_ins[i]);
    }
    for (const std::size_t index : work.entries) {
      const Roster::Entry& entry = roster.entries[index];
      handed_in[index] = true;
      HandIn& hand_in = batch.hand_ins.emplace_back(hand_ins[i]);
      if (!work.team.empty()) {
        hand_in.name += fmt::format(" ({})", printable(title_of(entry.student)));
        hand_in.student = {.late = hand_in.student.late, .team = work.team};
      }
      give_identity(entry, hand_in);
    }
  }
  for (std::size_t i = 0; i < roster.entries.size(); ++i) {
    if (handed_in[i]) continue;
    const Student& student = roster.entries[i].student;
    batch.hand_ins.push_back({.name = title_of(student),
                              .student = student,
                              .may_be_in_team = authors.unsure.contains(i)});
  }
  if (!authors.unsure.empty()) {
    batch.warnings.push_back(fmt::format(
        "the work may be that of teams, so no score is given to {} with none of their own; name "
        "each team's work after its 'group' on the roster, or give their scores in --overrides",
        counted(authors.unsure.size(), "student")));
  }
  number_equal_names(batch.hand_ins);
}

}  // namespace gauntlet::judge
