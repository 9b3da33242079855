#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/load/load.h"
#include "judge/intake/submission.h"
#include "judge/sweep/results.h"
#include "judge/sweep/sweep_file.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge::sweeps {

// A problem under one seed, constants, size and limits.
struct Variant {
  std::string name;         // "sums seed=2 time=1s"
  std::string suite;        // the name without the limits, which change no test
  std::size_t problem = 0;  // an index into SweepPlan::problems
  std::uint64_t seed = 1;
  Node constants = Node::map();
  std::optional<Size> size;
  Node limits = Node::map();
  std::size_t seed_at = 0;  // where its names have " seed=2", or would have
  bool names_seed = false;
};

// One build of one submission on one variant.
struct SweepCell {
  std::string name;  // "sums accepted/a.cpp seed=2 time=1s compiler=clang++"
  std::size_t variant = 0;
  Submission submission;  // named "accepted/a.cpp compiler=clang++"
  std::string program;    // the same without the settings
  std::string language;
  std::optional<Expectation> expectation;
  std::string
      folder;  // the verdict that its folder or package names, even if it does not hold here
  bool may_skip = false;     // if its language is not installed
  std::size_t seed_at = 0;   // as in Variant
  std::string stands_for;    // the cell of another seed that the baseline knows it as; see reseed()
  bool stops_early = false;  // at its first failure, and so has no score
  std::optional<SizePoint> point;
};

struct SweepPlan {
  std::vector<Problem> problems;
  Overrides overrides;  // the command line's, which win over the matrix
  std::vector<Variant> variants;
  std::vector<SweepCell> cells;  // their names differ

  Problem problem_of(const Variant& variant) const;
};

// Loads the problems and expands the matrix; builds nothing. An axis that does not apply to a cell,
// as flags for C++ do not to Python, is left out of it. The same files give the same plan anywhere.
SweepPlan plan_sweep(const SweepFile& sweep, const Overrides& overrides, Host& host);

// Leaves one cell of all that differ only in their seed: that of `seed`, or else the first with its
// seed replaced.
void reseed(SweepPlan& plan, std::uint64_t seed);

}  // namespace gauntlet::judge::sweeps
