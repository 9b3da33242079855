#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::toolchain {

// What each {name} of a command stands for: any number of words.
using Placeholders = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> placeholders_in(std::string_view word);
bool mentions(const std::vector<std::string>& command, const std::string& name);

// A word is repeated for each value of its placeholder, and so dropped if that has none. Names that
// `values` lacks stay as they are, and values are never searched for further placeholders.
std::vector<std::string> expand(const std::vector<std::string>& command,
                                const Placeholders& values);

}  // namespace gauntlet::toolchain
