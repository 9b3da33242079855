#pragma once

#include <string>
#include <vector>

#include "core/cli/command.h"

namespace gauntlet {

// The command's options, then --help and --version.
std::vector<Option> with_standard_options(const Command& command);

std::string full_name(const std::string& program, const Command& command);  // "judge hunt"
std::string usage_line(const std::string& program, const Command& command);

// The main command's help also lists the others.
std::string help_text(const std::string& program, const Command& command,
                      const std::vector<Command>& commands);
std::string man_page(const std::string& program, const std::vector<Command>& commands);
std::string bash_completion(const std::string& program, const std::vector<Command>& commands);

}  // namespace gauntlet
