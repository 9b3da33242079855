#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/workers/workers.h"
#include "gen/edit/space.h"
#include "gen/search/effort.h"

namespace gauntlet::gen {

struct Score {
  std::int64_t value = 0;
  std::int64_t near = 0;  // breaks ties: how close the input comes to a higher value

  auto operator<=>(const Score&) const = default;
};

struct Objective {
  // Nothing for an input that cannot be a test. Workers' threads call it.
  std::function<std::optional<Score>(Worker&, const Input&)> score;
  // Called between rounds, once enough runs are done to tell that the search is pointless.
  std::function<void()> check = [] {};
  std::int64_t enough = INT64_MAX;  // a value that ends the search
};

// The inputs of the highest score that the search met, best first. They depend on the seed and
// the scores alone, not on the number of workers.
std::vector<Input> climb(const InputSpace& space, const Objective& objective,
                         const SearchEffort& effort, Workers& workers);

}  // namespace gauntlet::gen
