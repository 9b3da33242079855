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

struct Target {
  std::string format;
  bool domjudge = false;  // DOMjudge's import must read it rightly too
};

// The format to write `problem` in: the one that is `wanted` if any is, or else the oldest that
// keeps its verdicts. Throws a UserError that names whatever the target cannot take.
Target choose_target(const Problem& problem, Target wanted);

// Writes the package into an empty folder, and returns notes on what it lacks that cannot change a
// verdict.
std::vector<std::string> write_package(const Problem& problem, const Suite& suite,
                                       const Target& target, const fs::path& folder, Host& host);

}  // namespace gauntlet::judge
