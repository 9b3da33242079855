#pragma once

#include "core/config/json.h"
#include "core/run/harness.h"

namespace gauntlet {

// What a row of problems holds. Its tests are text, in one group.
struct RowProblem {
  Problem problem;
  std::string prompt;                  // code that a completion continues
  std::vector<ProgramText> solutions;  // a few that are meant to be right; the reference first

  std::vector<TestSource>& tests() { return problem.groups.front().tests; }
  const std::vector<TestSource>& tests() const { return problem.groups.front().tests; }
  void add_test(std::string input, std::optional<std::string> answer);
};

// Reads a row in our own form or a data set's, which its keys tell. One that cannot be judged
// rightly is a UserError. With `checker_given`, the row's own checker is not read.
RowProblem read_problem_row(const JsonObject& row, bool checker_given);

// The solutions of an APPS, TACO or CodeContests row, in its order. One in an unknown language has
// the name "unknown".
std::vector<ProgramText> listed_solutions(const Json& solutions);

}  // namespace gauntlet
