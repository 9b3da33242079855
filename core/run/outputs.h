#pragma once

#include <optional>
#include <string>

#include "core/sandbox/run.h"

// A submission to an output-only problem may be ready files instead of a program.
namespace gauntlet {

// Whether a file is named like one test's output: "03.out", "output_003.txt".
bool is_named_as_output(const fs::path& file);

// What stands for a program, if `path` is such a file or a folder with one.
std::optional<Program> ready_outputs(const fs::path& path);
bool is_ready_outputs(const Program& program);

// The one of those files that is meant for a test; empty if there is none.
fs::path ready_output_for(const Program& outputs, const std::string& test);

}  // namespace gauntlet
