#pragma once

#include <optional>

#include "core/sandbox/protocol.h"
#include "core/sandbox/run.h"

namespace gauntlet {

// The ending and the figures in a helper's Report. `executable` is the file that was run, if it is
// the program's own; a toolchain's that cannot be started is a ToolError.
RunResult read_report(const protocol::Report& report, const RunRequest& request,
                      const std::optional<fs::path>& executable);

// Throws a ToolError if a hard `ulimit` of the user's, and not the program, may be why it failed.
void rule_out_low_ulimits(const RunResult& result, const Limits& limits);

}  // namespace gauntlet
