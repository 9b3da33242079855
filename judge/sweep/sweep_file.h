#pragma once

#include <string>
#include <vector>

#include "judge/sweep/matrix.h"
#include "judge/sweep/rule.h"

namespace gauntlet::judge::sweeps {

struct SweptProblem {
  std::string label;                // its path from the sweep file, without ".yaml"
  fs::path path;                    // empty if drivers name it and it is not to be had
  std::optional<Node> submissions;  // paths and globs, instead of its own
  bool is_listed = true;            // otherwise it has only its drivers
  std::vector<fs::path> drivers;    // from the sweep file
  std::string lack;                 // why it has no path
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
  std::vector<Rule> may_skip;
  std::vector<fs::path> library;
  bool library_is_implied = false;  // by `drivers`, and so is for them alone
  fs::path library_checker;         // a checkout; empty if it names none
  std::vector<fs::path> ignored;    // the drivers that say IGNORE
  fs::path baseline;                // empty if it names none
  bool expectations = true;
  bool must_pass = false;  // for every program, whatever its folder names
  std::size_t repeats = 2;
  double slowdown = 2;
};

// "a/b" for "./a/b.yaml" or "a/b/problem.yaml".
std::string label_of(fs::path relative);

SweepFile load_sweep_file(const fs::path& path);

std::size_t read_repeats(const Node& node);

}  // namespace gauntlet::judge::sweeps
