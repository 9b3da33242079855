#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/load/load.h"
#include "judge/assignment/terms.h"
#include "judge/intake/matching.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// One problem of an assignment.
struct Task {
  Problem problem;
  Match match;
  std::optional<double> points;  // what full marks are scaled to
};

// What a class is graded on.
struct Assignment {
  std::string name;
  std::vector<Task> tasks;  // their problems have different names
  std::optional<LatePolicy> late;
  fs::path overrides;  // empty for none
};

// An assignment file, or any PROBLEM as an assignment of one task that takes all files.
Assignment load_assignment(const std::string& argument, const Overrides& overrides, Host& host);

// Scales every score in `results` to the task's points, if it has any.
void scale_scores(const Task& task, Results& results);

}  // namespace gauntlet::judge
