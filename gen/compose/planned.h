#pragma once

#include <string>
#include <vector>

#include "gen/compose/extremes.h"

namespace gauntlet::gen {

struct PlannedTest {
  std::string name;  // without its number
  Recipe recipe;
  std::size_t bytes = 0;  // about
};

// The default suite's tests that are made for a reason, rather than chosen from many.
struct PlannedTests {
  std::vector<PlannedTest> small;  // the bounds that take few values to reach
  // The large ones at a middling size, where they still show a wrong answer.
  std::vector<PlannedTest> middling;
  std::vector<PlannedTest> large;
  bool too_slow = false;  // to look at their answers
};

// Large tests are taken in the order of their worth, until their bytes come to a limit.
PlannedTests plan_tests(const Means& means, const Survey& survey);

}  // namespace gauntlet::gen
