#include "judge/assignment/overrides.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "judge/intake/sheet.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr double kLongestExtensionHours = 24 * 366;

// What a column holds; empty if it is none of ours.
std::string role_of(const std::string& heading) {
  const std::string word = join(name_words(heading), "");
  if (is_one_of(word, "student id studentid username login email name submission"))
    return "student";
  if (is_one_of(word, "score grade points")) return "score";
  if (is_one_of(word, "excused excuse")) return "excused";
  if (is_one_of(word, "exercise task question")) return "problem";
  return is_one_of(word, "problem extension submitted reason") ? word : "";
}

std::optional<bool> parse_yes(const std::string& text) {
  const std::string word = lower_case(text);
  if (is_one_of(word, "yes y true x ex excused")) return true;
  return is_one_of(word, "no n false") ? std::optional(false) : std::nullopt;
}

// With a decimal point or comma. Nothing for 1,000, which has two readings.
std::optional<double> parse_amount(std::string_view text) {
  text = trim(text);
  if (text.size() > 4 && text[text.size() - 4] == ',') return std::nullopt;
  const std::optional<double> amount = parse_number(replace_all(std::string(text), ",", "."));
  return amount >= 0.0 ? amount : std::nullopt;
}

std::optional<std::chrono::seconds> parse_length(const std::string& text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,"), text.size());
  const std::string unit = lower_case(trim(text.substr(end)));
  const int hours = unit.empty() || is_one_of(unit, "d day days") ? 24
                    : is_one_of(unit, "h hour hours")             ? 1
                    : is_one_of(unit, "w week weeks")             ? 24 * 7
                                                                  : 0;
  const double length = parse_amount(text.substr(0, end)).value_or(-1) * hours;
  if (hours == 0 || length < 0 || length > kLongestExtensionHours) return std::nullopt;
  return std::chrono::seconds(static_cast<std::int64_t>(length * 3600));
}

void read_cell(const std::string& role, const std::string& text, Override& row) {
  const auto refuse = [&](std::string_view expected) {
    throw UserError(row.at, fmt::format("cannot read '{}' under '{}'; write {}",
                                        printable_line(text), role, expected));
  };
  if (role == "student" && row.student.empty()) row.student = text;
  if (role == "problem") row.problem = text;
  if (role == "reason") row.reason = join(split_words(text), " ");
  if (role == "excused") {
    if (!parse_yes(text) && text != "0" && text != "1") refuse("yes, or nothing");
    row.excused = row.excused || parse_yes(text).value_or(text == "1");
  } else if (role == "score" && is_one_of(lower_case(text), "ex excused")) {
    row.excused = true;
  } else if (role == "score") {
    row.is_percentage = text.ends_with('%');
    row.score = parse_amount(text.substr(0, text.size() - (row.is_percentage ? 1 : 0)));
    if (!row.score) refuse("points as in 7.5, a share as in 75%, or EX");
  } else if (role == "extension" && parse_yes(text).value_or(true)) {
    row.extension = {parse_yes(text) ? "" : text, parse_moment(text), parse_length(text)};
    if (!parse_yes(text) && !row.extension->until && !row.extension->length) {
      refuse("yes, a length as in 2 days, or a date as in 2026-01-31");
    }
  } else if (role == "submitted") {
    row.submitted = parse_moment(text);
    if (!row.submitted) refuse("a time as in 2026-01-31 23:59");
  }
}

void check_row(const Override& row) {
  const auto refuse = [&](std::string_view why) { throw UserError(row.at, why); };
  if (row.student.empty()) refuse("this row names no student");
  if (!row.score && !row.excused && !row.extension && !row.submitted) {
    refuse("this row gives no score, excuse, extension or time of submission");
  }
  if (row.score && row.excused) refuse("a student is either excused or has a score");
  if (!row.problem.empty() && (row.excused || row.extension || row.submitted)) {
    refuse("only a score can be given for one problem; put the rest in a row without 'problem'");
  }
}

// Words in any order. Spreadsheets drop the leading zeros of numbers, or add ".0".
std::string student_key(std::string text) {
  if (text.ends_with(".0") && is_number(text.substr(0, text.size() - 2)))
    text.resize(text.size() - 2);
  if (is_number(text)) return text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
  std::vector<std::string> words = name_words(text);
  if (std::ranges::none_of(words, is_number)) std::ranges::sort(words);
  return join(words, " ");
}

using Bearers = std::map<std::string, std::set<std::size_t>>;

Bearers index_students(const std::vector<HandIn>& hand_ins) {
  Bearers bearers;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const Student& student = hand_ins[i].student;
    std::vector<std::string> names = student.aliases;
    names.insert(names.end(), {hand_ins[i].name, student.id, student.name, student.account});
    for (const std::string& name : names) {
      bearers[student_key(name)].insert(i);
      bearers[student_key(name.substr(0, name.find('@')))].insert(i);
    }
  }
  bearers.erase("");
  return bearers;
}

}  // namespace

std::vector<Override> read_override_file(const fs::path& file) {
  const Sheet sheet =
      read_sheet(file, [](const std::string& text) { return !role_of(text).empty(); });
  std::vector<std::string> roles;
  for (const Sheet::Cell& cell : sheet.header.value_or(Sheet::Row())) {
    const std::string role = role_of(cell.text);
    const Position at = sheet.position(cell);
    if (role.empty() && !cell.text.empty()) {
      const std::string hint = suggestion(
          lower_case(cell.text),
          {"student", "problem", "score", "excused", "extension", "submitted", "reason"});
      const std::string words =
          fmt::format("unknown column '{}'{}", printable_line(cell.text), hint);
      if (hint.ends_with('?')) throw UserError(at, words);
      note(fmt::format("warning: {}: left out the {}", at.to_string(), words));
    }
    if (!role.empty() && role != "student" && std::ranges::count(roles, role) > 0)
      throw UserError(at, fmt::format("two columns hold the {}", role));
    roles.push_back(role);
  }
  if (std::ranges::count(roles, "student") == 0) {
    throw UserError(Position{file.string()}, "no column is headed 'student'");
  }
  std::vector<Override> overrides;
  for (const Sheet::Row& cells : sheet.rows) {
    Override& row = overrides.emplace_back(Override{sheet.position(cells[0])});
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].text.empty()) continue;
      if (i >= roles.size()) {
        throw UserError(row.at, fmt::format("'{}' is under no heading; put quotes around a cell "
                                            "that holds the separator",
                                            printable_line(cells[i].text)));
      }
      read_cell(roles[i], cells[i].text, row);
    }
    check_row(row);
  }
  return overrides;
}

std::vector<std::vector<Override>> assign_overrides(const std::vector<Override>& overrides,
                                                    const std::vector<HandIn>& hand_ins,
                                                    std::vector<std::string>* warnings) {
  std::vector<std::vector<Override>> assigned(hand_ins.size());
  if (overrides.empty()) return assigned;
  Bearers students = index_students(hand_ins);
  Bearers teams;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const std::string key = student_key(hand_ins[i].student.team);
    if (!key.empty()) teams[key].insert(i);
  }
  std::set<std::tuple<bool, std::size_t, std::string, bool>> given;
  for (const Override& row : overrides) {
    const std::string key = student_key(row.student);
    const bool is_team = students[key].empty();
    const std::set<std::size_t>& found = is_team ? teams[key] : students[key];
    if (found.empty()) {
      const UserError nobody(row.at, fmt::format("'{}' is none of the students here; one who "
                                                 "handed nothing in needs a --roster",
                                                 printable_line(row.student)));
      if (warnings == nullptr) throw UserError(nobody);
      warnings->emplace_back(nobody.what());
    }
    for (const std::size_t i : found) {
      const HandIn& first = hand_ins[*found.begin()];
      const std::string& id = hand_ins[i].student.id;
      if (!is_team && i != *found.begin() && (id.empty() || id != first.student.id)) {
        throw UserError(row.at,
                        fmt::format("'{}' could be {} or {}; write one of those",
                                    printable_line(row.student), first.name, hand_ins[i].name));
      }
      if (!given.emplace(is_team, i, lower_case(row.problem), row.score || row.excused).second) {
        throw UserError(row.at, "an earlier row already decides this for " + hand_ins[i].name);
      }
      assigned[i].insert(is_team ? assigned[i].begin() : assigned[i].end(), row);
    }
  }
  return assigned;
}

}  // namespace gauntlet::judge
