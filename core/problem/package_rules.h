#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {

// What a problem may set for a single test.
struct TestSettings {
  std::vector<std::string> arguments;  // for the submission
  std::vector<std::string> checker_arguments;
  // By validator name; "" applies to those that are not named.
  std::map<std::string, std::vector<std::string>> validator_arguments;
  fs::path files;  // a folder whose contents the submission finds in its work folder
  std::optional<double> points;

  // Covers all that could change a run's outcome; empty for the defaults.
  std::string key() const;
};

// Rules that problem packages can state and our own files leave at their defaults.
struct PackageRules {};

}  // namespace gauntlet
