#pragma once

#include <string>
#include <vector>

#include "judge/sweep/matrix.h"
#include "judge/sweep/rule.h"

namespace gauntlet::judge::sweeps {

struct SweptProblem {
  std::string label;  // its path from the sweep file, without ".yaml"
  fs::path path;
  std::optional<Node> submissions;  // paths and globs, instead of its own
};

// Further cells: the submissions that `rule` picks, under a matrix of their own.
struct Inclusion {
  Rule rule;
  Matrix matrix;
};

// What a sweep file says. docs/sweeps.md describes its keys.
struct SweepFile {
  fs::path path;
  std::string name;
  std::vector<SweptProblem> problems;
  Matrix matrix;
  std::vector<Rule> exclusions;
  std::vector<Inclusion> inclusions;
  fs::path baseline;  // empty if it names none
  bool expectations = true;
  std::size_t repeats = 2;
  double slowdown = 2;
};

SweepFile load_sweep_file(const fs::path& path);

std::size_t read_repeats(const Node& node);

}  // namespace gauntlet::judge::sweeps
