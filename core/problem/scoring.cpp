#include "core/problem/scoring.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {

GroupScoring read_group_scoring(const Node& group, const std::vector<std::string>& earlier_groups) {
  GroupScoring scoring;
  if (const Node* points = group.find("points")) {
    scoring.points = points->as_number();
    if (*scoring.points < 0) points->fail("points cannot be negative");
  }
  if (const Node* score = group.find("score")) {
    const std::string& rule = score->as_choice({"sum", "min", "all"});
    scoring.aggregate = rule == "sum"   ? Aggregate::kSum
                        : rule == "min" ? Aggregate::kMin
                                        : Aggregate::kAll;
  }
  if (const Node* needs = group.find("needs")) {
    for (const Node& need : needs->as_list()) {
      if (std::find(earlier_groups.begin(), earlier_groups.end(), need.as_text()) ==
          earlier_groups.end()) {
        need.fail(fmt::format("'{}' is not a group that comes before this one{}", need.text,
                              suggestion(need.text, earlier_groups)));
      }
      scoring.needs.push_back(need.text);
    }
  }
  return scoring;
}

}  // namespace gauntlet
