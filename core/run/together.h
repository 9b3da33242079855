#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sandbox/run.h"

namespace gauntlet {

class Sandbox;

// Runs a program that is under the harness on one input after another in a single process, each
// time with new globals and streams, which is many times quicker than a process for each. All of
// that is held to the `limits` of one test. Gives each output, or nothing where the program failed,
// for as many inputs as it came to.
std::vector<std::optional<std::string>> run_together(const Program& program,
                                                     const std::vector<std::string_view>& inputs,
                                                     Limits limits, Sandbox& sandbox);

}  // namespace gauntlet
