#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/subtasks.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::cms {

struct Task {
  fs::path folder;
  Node config;
  bool is_original = false;  // the config is task.yaml.orig, whose defaults are other ones
  Host& host;

  // The program at one of these paths, which lack the extension. Source code goes before a binary.
  std::optional<Source> program(const std::vector<std::string>& stems) const;
  Source program_at(const fs::path& file) const;
};

// The tests as gen/GEN or gen/cases.gen lists them.
struct Listing {
  std::vector<TestSource> tests;
  std::vector<Subtask> subtasks;  // one without points, if the file opens none
  bool has_subtasks = false;
};

// These also add the validators to `problem`.
Listing read_listing(const Task& task, Problem& problem);
void read_tests(const Task& task, Problem& problem);

void read_solutions(const Task& task, Problem& problem);

}  // namespace gauntlet::cms
