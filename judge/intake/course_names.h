#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/intake/submission.h"

namespace gauntlet::judge {

// What the name of a file or folder in a course system's bulk download says.
//
//   Canvas      NAME[_LATE]_USER_FILE_ORIGINAL, or [LATE_]anon_ID_FILE_ORIGINAL
//   Moodle      FULL NAME_PARTICIPANT_assignsubmission_file[_ORIGINAL]
//   Blackboard  ASSIGNMENT_USERNAME_attempt_DATE_ORIGINAL, and a receipt ..._DATE.txt
struct CourseName {
  std::string owner;  // equal for all that one student handed in, and the name of their row
  Student student;
  std::string original;  // the student's own name for the file; empty for a folder or receipt
  std::string version;   // later ones come later in natural order
};

// One answer for each of `names`, which are a folder's children. Some can only be told from
// ordinary names by their company.
std::vector<std::optional<CourseName>> read_course_names(const std::vector<std::string>& names);

// "Main.java" for the "Main-2.java" or "Main (1).java" that a resubmission is renamed to.
std::string without_copy_marks(const std::string& file_name);
// All that the student may have called it: "lab-3-1.c", "lab-3.c" and "lab.c".
std::vector<std::string> earlier_names(const std::string& file_name);

}  // namespace gauntlet::judge
