#pragma once

#include <string>
#include <string_view>

#include "core/sandbox/run.h"

// What a runtime wrote about an uncaught exception. A program can write the same by itself, so this
// only ever words a failure and never decides one.
namespace gauntlet {

// "ZeroDivisionError in main.py, line 3: division by zero", with the innermost place in the
// program's own files. Empty if stderr tells of none.
std::string describe_crash(const RunResult& run);

// The end of stderr, or else the report of a sanitizer from its start.
std::string error_excerpt(const RunResult& run);

// The file in a message that holds such a description; empty if it holds none.
std::string file_of_crash(std::string_view message);

// `text` with the program's files under their own names, not their paths in the sandbox.
std::string with_own_paths(std::string text);

}  // namespace gauntlet
