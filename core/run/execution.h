#pragma once

// The one place that says how a program is run on a test: its arguments, files, streams and limits.
// Grading, solving, searching and hunting differ only in what they make of the run.

#include <string>

#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {

class Sandbox;

// The effective limits of the reference: a submission's, but with this time and ample memory.
Limits solution_limits(const Problem& problem, const Program& solution, Duration time);

// `limits` are the effective ones. With an interactor, the caller connects the standard streams.
RunRequest request_for(const Problem& problem, const Program* program, const Test& test,
                       const Limits& limits);

struct Execution {
  RunResult run;
  fs::path output;      // lasts until the sandbox's next run
  std::string missing;  // if it succeeded without its output file: "wrote no file out.txt"
};

// Runs a program that talks to no interactor.
Execution execute(const Problem& problem, const Program& program, const Test& test,
                  const Limits& limits, Sandbox& sandbox);

}  // namespace gauntlet
