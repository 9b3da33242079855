#pragma once

#include <string>
#include <vector>

namespace gauntlet::judge {

// The result of one of verify's checks.
struct Finding {
  enum class Level { kOk, kSkipped, kWarning, kFailure };

  Level level = Level::kOk;
  std::string subject;  // "inputs", "bounds", ...
  std::string summary;
  std::vector<std::string> details;
  bool is_gap = false;  // a wrong program could pass because of it
};

// One line for each finding, with its details below it.
std::string format_findings(const std::vector<Finding>& findings, bool colour);

}  // namespace gauntlet::judge
