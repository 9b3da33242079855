#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// A run of a package's own program without which the package cannot be loaded: one that lists its
// tests, or that writes more of a test than its input.
struct Preparation {
  Invocation call;
  Position at;
  fs::path input;                  // its standard input; empty for none
  std::vector<std::string> files;  // to keep, if it writes them
  bool keeps_errors = false;
  // Other arguments to try, in turn, while it fails.
  std::vector<std::vector<std::string>> retries;
};

constexpr const char* kPreparedOutput = "stdout";
constexpr const char* kPreparedErrors = "stderr";

// Runs them in the sandbox, side by side, unless the cache has their results. Each result is a
// folder with the kept files and streams. A failure is a UserError.
std::vector<fs::path> prepare(const std::vector<Preparation>& runs, Host& host);

// Builds the problem's own programs and submissions, side by side, so that
// the steps that each need one find it in the cache. Those steps report any failure.
void build_ahead(const Problem& problem, Host& host);

}  // namespace gauntlet
