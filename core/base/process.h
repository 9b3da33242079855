#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {

struct ToolOutput {
  int status = 0;  // the exit code, or 128 plus the signal
  std::string out;
  std::string err;
};

// Runs one of the user's own tools, such as sbatch, unconfined and with the user's environment.
// Nothing that a problem or a contestant supplies goes through here: those run in a Sandbox.
ToolOutput run_tool(const std::vector<std::string>& command);

// The executable that PATH gives for `name`.
std::optional<fs::path> find_on_path(const std::string& name);

}  // namespace gauntlet
