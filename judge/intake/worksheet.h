#pragma once

#include <optional>
#include <string>

#include "judge/intake/sheet.h"

namespace gauntlet::judge {

// Moodle's grading worksheet. Its headings are in the teacher's language, so it is known by the
// order of its columns:
//
//   "Participant 12", [name, e-mail, ...], status, [group], [marker], grade, maximum or scale, ...
struct Worksheet {
  std::string participant;  // what every identifier starts with
  std::size_t grade = 0;    // the column
};

// Nothing if `sheet` is not one. If it is, its first row becomes the header where none was found.
std::optional<Worksheet> read_worksheet(Sheet& sheet);

}  // namespace gauntlet::judge
