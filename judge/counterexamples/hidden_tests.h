#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet::judge {

// A copy with nothing of the tests that students may not see, so that no search starts from one.
Problem without_hidden_tests(Problem problem);

// A search that never saw the hidden tests can still meet one, by chance or because both came from
// one description.
class HiddenTests {
 public:
  void add(std::string_view input, bool is_public);

  // Whether `input`, spacing aside, is a hidden test or some of its lines in a row; or, if that is
  // too long to be chance, some of its values in a row, with or without a first line that counts
  // them. A public test gives nothing away.
  bool given_away_by(std::string_view input) const;

 private:
  std::vector<std::string> lines_;   // of each hidden test
  std::vector<std::string> values_;  // the same, on one line
  std::set<std::string> public_;
};

HiddenTests read_hidden_tests(const Problem& problem, const Suite& suite);

}  // namespace gauntlet::judge
