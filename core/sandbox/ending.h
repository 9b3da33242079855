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

// How many processes the kernel has killed because the machine, or a container, had no memory left.
std::uint64_t count_memory_kills();
// Throws a ToolError if the program may be one of them. `count` is the one from before the run, or
// earlier, and is brought up to date.
void rule_out_memory_kill(const RunResult& result, std::uint64_t& count);

// Throws a ToolError if a hard `ulimit` of the user's, and not the program, may be why it failed.
void rule_out_low_ulimits(const RunResult& result, const Limits& limits);

}  // namespace gauntlet
