#pragma once

#include <optional>

#include "core/sandbox/protocol.h"
#include "core/sandbox/run.h"

namespace gauntlet {

// What a helper's Report says. `executable` is the file that was run, if it is
// the program's own; a toolchain's that cannot be started is a ToolError.
RunResult read_report(protocol::Message message, const RunRequest& request,
                      const std::optional<fs::path>& executable);

// Throws a ToolError if the program could not write because the disk of `work_folder` is full.
void rule_out_full_disk(const RunResult& result, const Limits& limits, const fs::path& work_folder);

// Throws a ToolError if a hard `ulimit` of the user's, and not the program, may be why it failed.
void rule_out_low_ulimits(const RunResult& result, const Limits& limits);

}  // namespace gauntlet
