#pragma once

#include <optional>
#include <string>

#include "judge/intake/sheet.h"

namespace gauntlet::judge {

// Moodle's grading worksheet. Its headings are in the teacher's language, so it is known by what
// its columns hold. As downloaded, they are:
//
//   "Participant 12", [name, e-mail, ...], status, [group], [marker], grade, maximum or scale, ...
//
// In another order, the grade is the column that "Last modified (grade)" names.
struct Worksheet {
  std::string participant;  // what every identifier starts with
  // Columns.
  std::size_t identifier = 0;
  std::size_t grade = 0;
  std::size_t maximum = 0;
  std::optional<std::size_t> name;
  std::optional<std::size_t> team;  // without teams the status, which no submission is named after
};

// Nothing if `sheet` is not one. If it is, its first row becomes the header where none was found.
std::optional<Worksheet> read_worksheet(Sheet& sheet);

}  // namespace gauntlet::judge
