#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"
#include "judge/intake/submission.h"

// Intake goes from what the command line names to what is built, in steps:
//
//   batch.h     files, folders and archives -> a HandIn for each student
//   roster.h    who each is, and who is missing
//   contents.h  a HandIn -> its files, with archives opened
//   program.h   those files -> one problem's Submission
namespace gauntlet::judge {

// A file, folder or archive that a student handed in.
struct Upload {
  fs::path path;
  std::string name;     // the student's own; empty for a folder that only holds their work
  std::string version;  // if the course system numbers uploads; later ones sort later
};

// All that one student handed in, which makes one row of the results.
struct HandIn {
  std::string name;
  Student student;
  std::vector<Upload> uploads;  // none for a student who is only on the roster
  bool named_by_user = false;   // a file on the command line, which is a program whatever it seems
  std::vector<std::string> notes;  // on what was set aside
  std::string submitted;           // when, as the download or the roster writes it
  bool is_from_canvas = false;     // which marks late work itself
  bool may_be_in_team = false;     // nothing came under this name, but teams handed work in
};

struct Batch {
  std::vector<HandIn> hand_ins;
  std::vector<std::string> warnings;
};

}  // namespace gauntlet::judge
