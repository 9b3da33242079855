#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// Its texts may hold any bytes.
struct JunitCase {
  enum class Ending { kPassed, kSkipped, kFailure, kError };

  std::string name;
  std::string group;
  Duration time{};
  Ending ending = Ending::kPassed;
  std::string type;
  std::string message;
  std::string text;  // of the ending, or else the case's output
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
  std::string output;
};

// Holds one suite at a time, and so asks for each twice: the totals come first.
void write_junit(std::size_t suites, const std::function<JunitSuite(std::size_t)>& suite_at,
                 Output& output);

// A testsuite for each submission and a testcase for each test. JE is an error, any other rejection
// a failure. A submission that was not run has the one case "build".
void write_junit(const std::vector<Results>& runs, Output& output);

}  // namespace gauntlet::judge
