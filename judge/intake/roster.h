#pragma once

#include <string>
#include <vector>

#include "judge/intake/hand_in.h"
#include "judge/intake/sheet.h"
#include "judge/intake/worksheet.h"

namespace gauntlet::judge {

// A list of students: a spreadsheet of the user's own, a gradebook, or GitHub Classroom's roster.
struct Roster {
  struct Entry {
    Student student;
    std::vector<std::size_t> rows;  // of the sheet
    std::string team;
    std::string submitted;  // when, as it is written there
  };

  Sheet sheet;
  std::string system;  // "canvas" or "moodle" if it is that system's gradebook
  std::optional<Worksheet> worksheet;
  std::vector<Entry> entries;
};

// Columns are known by their headings; a file of one column needs none.
Roster read_roster(const fs::path& file);

// Gives each hand-in the roster's identity, and adds an empty one for every student without any.
// A team's hand-in is copied for each member.
void apply_roster(const Roster& roster, Batch& batch);

}  // namespace gauntlet::judge
