#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"
#include "judge/assignment/overrides.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// An assignment's `late`. Penalties are percentages of the score that was earned.
struct LatePolicy {
  double penalty = 0;
  double per_day = 0;  // for each day that has begun
  double most = 100;
  std::optional<Moment> due;
};

LatePolicy read_late_policy(const Node& node);

// All that decides one row's scores besides its tests. It is settled before anything runs.
struct Terms {
  std::vector<Override> scores;  // and excuses; of two for the same thing, the later counts
  bool late = false;
  bool is_timed = false;  // whether anything could have told that it is late
  double penalty = 0;
  std::string lateness;  // "2 days late: 20% off"
  bool may_be_in_team = false;

  std::string key() const;
};

// Lateness that cannot be measured as the policy or an extension needs is a UserError.
Terms settle_terms(const HandIn& hand_in, const std::vector<Override>& overrides,
                   const std::optional<LatePolicy>& policy);

// Adjusts the scaled scores of the submission `row` of every run.
void apply_terms(const Terms& terms, std::size_t row, std::vector<Results>& runs);

}  // namespace gauntlet::judge
