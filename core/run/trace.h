#pragma once

// What a traced build tells of a run. It guides a search and never decides a verdict: the program
// writes it itself.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sandbox/run.h"

namespace gauntlet {

class Sandbox;
struct Problem;
struct Test;

struct Trace {
  using Site = std::uint32_t;  // a place in the code

  struct Block {
    Site site = 0;
    std::uint64_t runs = 0;
  };
  struct Comparison {
    Site site = 0;
    std::uint64_t ties = 0;
    bool less = false;  // whether the left side ever was
    bool greater = false;
    std::int64_t left = 0;  // the closest sides that were unequal; equal if there were none
    std::int64_t right = 0;
  };

  std::vector<Block> blocks;
  std::vector<Comparison> comparisons;

  std::uint64_t steps() const;  // the runs of all blocks
  std::optional<Comparison> comparison_at(Site site) const;
};

// Cuts the trace out of a traced program's standard output. Nothing if there is no whole one.
std::optional<Trace> take_trace(std::string& output);

struct TracedRun {
  bool succeeded = false;
  bool timed_out = false;
  std::string output;
  std::optional<Trace> trace;  // none if it was killed
};

// As execute(), for what build_traced() made.
TracedRun run_traced(const Problem& problem, const Program& program, const Test& test,
                     Limits limits, Sandbox& sandbox);

}  // namespace gauntlet
