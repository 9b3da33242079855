#pragma once

#include <string>
#include <vector>

#include "core/toolchain/source.h"
#include "core/verdict/verdict.h"

namespace gauntlet::judge {

// Who handed a submission in, as far as its name and the roster tell.
struct Student {
  std::string id;  // the roster's, or else the account
  std::string name;
  bool late = false;
  std::string system;   // "canvas", "moodle", "blackboard" or "github", if it came from one
  std::string account;  // what that system calls the student
  std::vector<std::string> aliases;  // the roster's other identifiers, such as an e-mail address
  std::string team;                  // whose work this is; each member has a row with a copy of it
};

struct Submission {
  std::string name;  // unique in its batch
  Source source;
  Student student;
  // If set, there is nothing to run: the row gets this verdict and `reason`, and scores nothing.
  std::optional<Verdict> unrunnable;
  std::string reason;
  bool unreadable = false;  // the reason is a file that we may not read
  std::string file_name;    // of a program of one file, as it was handed in; empty for its path's
};

}  // namespace gauntlet::judge
