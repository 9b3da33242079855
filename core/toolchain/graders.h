#pragma once

#include <string_view>

#include "core/toolchain/staging.h"

// What a task's own code around a submission means for its build.
namespace gauntlet::toolchain {

// Null if the source has no graders. Throws Rejected if it has none in this language.
const Grader* grader_for(const Source& source, const Language& language);

// Gives the submission the name and the preamble that the grader expects.
void fit_to_grader(Staged& staged, const Grader& grader);

// Whether the code names one of the usual ways to start a process.
bool starts_processes(std::string_view code, const Language& language);

// For C and C++, adds a file that turns off the buffer of standard output.
void stop_buffering(Staged& staged);

}  // namespace gauntlet::toolchain
