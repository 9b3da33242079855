#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// The versions of the Kattis problem package format that can be written.
std::vector<std::string> package_formats();

// The format to write `problem` in: `wanted`, or else the oldest that keeps its verdicts. Throws a
// UserError that names whatever that format cannot express.
std::string choose_package_format(const Problem& problem, const std::optional<std::string>& wanted);

// Writes the package into an empty folder, and returns notes on what it lacks that cannot change a
// verdict.
std::vector<std::string> write_package(const Problem& problem, const Suite& suite,
                                       const std::string& format, const fs::path& folder,
                                       Host& host);

}  // namespace gauntlet::judge
