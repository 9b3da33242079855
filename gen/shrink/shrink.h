#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "gen/edit/space.h"

namespace gauntlet::gen {

// What became of a batch of candidates.
struct Trial {
  std::optional<std::size_t> first_failing;  // the lowest index that still shows the fault
  bool stop = false;                         // out of time, or interrupted
};

using TryCandidates = std::function<Trial(const std::vector<Input>& candidates)>;

// The smallest input found that still shows the fault; `failing` itself if there is none smaller.
// `try_candidates` gets 1 to `batch_size` inputs at a time, each valid, smaller than the best so
// far and not seen before. Unless it stops the work, the result does not depend on `batch_size`.
Input shrink(const InputSpace& space, Input failing, std::size_t batch_size,
             const TryCandidates& try_candidates);

}  // namespace gauntlet::gen
