#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/intake/submission.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// A program that passes the suite.
struct Suspect {
  enum class Kind {
    kKnownWrong,  // the problem says that it must fail
    kPresumedRight,
    kMutant,
  };

  std::string name;
  Kind kind = Kind::kPresumedRight;
  Source source;
  Program program;
};

struct Suspects {
  std::vector<Suspect> passing;
  std::size_t submissions = 0;  // that were graded
  std::size_t mutants = 0;      // that compile
  std::size_t mutants_caught = 0;
};

// Grades the problem's own submissions, the `given` ones and, if asked, mutants. Uses
// Workers::for_each().
Suspects round_up(const Problem& problem, const Suite& suite, const std::vector<Submission>& given,
                  bool with_mutants, Host& host);

}  // namespace gauntlet::judge
