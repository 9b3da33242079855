#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/base/units.h"
#include "core/sandbox/run.h"

namespace gauntlet {

// What a problem may set for a single test.
struct TestSettings {
  std::vector<std::string> arguments;  // for the submission
  std::vector<std::string> checker_arguments;
  // By validator name; "" applies to those that are not named.
  std::map<std::string, std::vector<std::string>> validator_arguments;
  std::vector<GivenFile> files;  // that programs find in their work folder
  std::optional<double> points;  // the checker's score that means full marks
  bool exact_data = false;       // line ends in its files are meant as they are
};

// How a time limit follows from the problem's own submissions.
struct TimeRule {
  double factor = 2;                              // times the slowest run that must fit
  Duration resolution = std::chrono::seconds(1);  // rounded up to a multiple of this
};

// A case that tests the problem's own validators and checker.
struct SelfTest {
  std::string name;
  fs::path input;
  fs::path answer;
  fs::path output;     // empty if the case is about the input
  bool valid = false;  // whether the output, or else the input, must be accepted
  TestSettings settings;
};

// Rules that problem packages can state and our own files leave at their defaults.
struct PackageRules {
  // Set while Problem::limits.time is only a placeholder; see judge/grade/time_limit.h.
  std::optional<TimeRule> derive_time;
  std::string unstated_limits;  // the file of a format that may leave them to the judge, if it does
  std::vector<std::string> languages;  // those allowed; empty for all
  std::optional<Bytes> code_size;      // the most that a submission's files may hold
  std::vector<SelfTest> self_tests;
  std::vector<std::string> notes;  // parts that are left out and cannot change a verdict

  // Why a submission may not be judged at all, which makes it CE; or nothing.
  std::optional<std::string> refusal(const fs::path& source, const std::string& language) const;
};

}  // namespace gauntlet
