#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"

namespace gauntlet {

// How one group's outcomes become points.
struct GroupScoring {
  std::optional<double> points;
  std::vector<std::string> needs;  // groups that must pass first
};

// How the groups' points become a submission's verdict and score.
struct ProblemScoring {};

// Reads `points`, `score` and `needs` from a group of a problem file.
GroupScoring read_group_scoring(const Node& group, const std::vector<std::string>& earlier_groups);

}  // namespace gauntlet
