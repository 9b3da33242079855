#include "core/problem/problem.h"

namespace gauntlet {

const Node* Group::cost_goal() const {
  const Node* goal = recipe.find("maximize");
  return goal != nullptr && goal->is_map() ? goal : nullptr;
}

std::string Group::test_name(const std::string& stem) const {
  return name.empty() ? stem : name + "/" + stem;
}

TestSettings usual_settings(const Problem& problem) {
  for (auto group = problem.groups.rbegin(); group != problem.groups.rend(); ++group) {
    if (!group->tests.empty()) return group->tests.back().settings;
  }
  return {};
}

}  // namespace gauntlet
