#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// What the command line or a sweep says instead of the problem itself.
struct Overrides {
  std::optional<Duration> time;
  std::optional<Bytes> memory;
  std::optional<Node> checker;
  std::optional<fs::path> solution;
  std::optional<std::string> input_file;
  std::optional<std::string> output_file;
  Node constants = Node::map();
  std::optional<std::string> id;  // chooses a row of a data set
};

// The path that PROBLEM means: itself if it exists, otherwise the bundled problem of that name.
fs::path locate_problem(const std::string& argument);

// Loads a problem file, a plain folder, another judge's package, or an archive of a folder.
Problem load_problem(const fs::path& path, const Overrides& overrides, Host& host);

void apply_overrides(const Overrides& overrides, Problem& problem);

}  // namespace gauntlet
