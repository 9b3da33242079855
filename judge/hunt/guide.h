#pragma once

#include <cstdint>
#include <vector>

#include "gen/random/rng.h"
#include "gen/search/features.h"
#include "gen/tree/input.h"

namespace gauntlet::judge {

// Steers a hunt towards what the reference's probes show to be rare. A fault that one random input
// in thousands exposes is mostly tied to a rare event, and mutations of an input with such an event
// have it, or a rarer one, far more often than random inputs do.
class Guide {
 public:
  using Features = std::vector<gen::Feature>;

  bool empty() const { return known_.empty(); }
  // An input with a feature that has seldom been seen. Any thread may call it.
  const gen::Input& pick(gen::Rng& rng) const;

  void saw(const gen::Input& input, const Features& features);
  void tested(const Features& features);
  // How often the programs have been run on the least tested of these features.
  std::uint32_t familiarity(const Features& features) const;

 private:
  struct Counts {
    std::uint32_t seen = 0;
    std::uint32_t tested = 0;
    std::uint32_t place = 0;  // in known_, once seen
  };

  struct Known {
    gen::Feature feature = 0;
    gen::Input example;
  };

  std::vector<Counts> counts_ = std::vector<Counts>(gen::kFeatureCount);
  std::vector<Known> known_;
};

}  // namespace gauntlet::judge
