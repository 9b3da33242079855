#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "core/workers/workers.h"
#include "gen/edit/space.h"
#include "gen/search/effort.h"
#include "gen/search/prober.h"

namespace gauntlet::gen {

// What a run said of one probe: a number, a word for `answer`, or neither.
struct Reading {
  std::optional<std::int64_t> number;
  std::string word;

  auto operator<=>(const Reading&) const = default;
};

// Those of the wanted probes.
using Combination = std::vector<Reading>;

struct Discovery {
  Combination combination;
  Input input;
};

// Up to three inputs for each combination that the search met, in the order of the combinations.
// If that is more than the effort's count, every combination gets one before any gets two, and the
// rarest come first. The result does not depend on the number of workers.
std::vector<Discovery> explore(const InputSpace& space, Prober& prober, const SearchEffort& effort,
                               Workers& workers);

}  // namespace gauntlet::gen
