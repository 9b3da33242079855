#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/intake/roster.h"

namespace gauntlet::judge {

// Whose work a class's submissions are, in entries of a roster.
struct Authors {
  struct Work {
    std::vector<std::size_t> entries;  // none if nobody fits, or namesakes do
    std::string team;                  // if it is a team's
  };

  std::vector<Work> works;  // by submission
  // Those without a submission who may have had a part in another's, and so must get no zero.
  std::set<std::size_t> unsure;
};

Authors find_authors(const std::vector<Student>& students, const Roster& roster);

}  // namespace gauntlet::judge
