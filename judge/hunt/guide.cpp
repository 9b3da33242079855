#include "judge/hunt/guide.h"

#include <algorithm>

namespace gauntlet::judge {
namespace {

constexpr int kRivals = 7;
// Until then a feature's example is the latest, so that the search drifts among rare inputs.
constexpr std::uint32_t kCommon = 2000;

}  // namespace

const gen::Input& Guide::pick(gen::Rng& rng) const {
  const Known* rarest = &rng.pick(known_);
  for (int rival = 0; rival < kRivals; ++rival) {
    const Known& other = rng.pick(known_);
    if (counts_[other.feature].seen < counts_[rarest->feature].seen) rarest = &other;
  }
  return rarest->example;
}

void Guide::saw(const gen::Input& input, const Features& features) {
  for (const gen::Feature feature : features) {
    Counts& counts = counts_[feature];
    if (counts.seen == 0) {
      counts.place = known_.size();
      known_.push_back({feature});
    }
    if (++counts.seen < kCommon) known_[counts.place].example = input;
  }
}

void Guide::tested(const Features& features) {
  for (const gen::Feature feature : features) ++counts_[feature].tested;
}

std::uint32_t Guide::familiarity(const Features& features) const {
  std::uint32_t least = UINT32_MAX;
  for (const gen::Feature feature : features) least = std::min(least, counts_[feature].tested);
  return least;
}

}  // namespace gauntlet::judge
