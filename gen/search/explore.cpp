#include "gen/search/explore.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "core/base/terminal.h"
#include "gen/search/engine.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kKeptPerCombination = 3;
constexpr Keeping kExploring{.per_feature = 12, .most_features = 10'000, .most_bytes = 16 << 20};
constexpr std::uint64_t kMostInBatch = 512;
constexpr std::uint64_t kWarmUpRuns = 256;

Combination combination_of(const Case& solved, const std::vector<Node>& wanted) {
  Combination combination;
  combination.reserve(wanted.size());
  for (const Node& name : wanted) {
    Reading& reading = combination.emplace_back(Reading{value_of(solved.probes, name.text), ""});
    if (!reading.number && name.text == kAnswerProbe) reading.word = first_token(solved.answer);
  }
  return combination;
}

Feature feature_of(const Combination& combination) {
  Feature feature = 0;
  for (const Reading& reading : combination) {
    feature =
        derive_seed(feature + (reading.number ? 1 : 0), reading.word, reading.number.value_or(0));
  }
  return feature;
}

// The input whose other probes add most to the ones taken so far; of those, the shortest.
Found take(std::vector<Found>& held, std::unordered_set<Feature>& covered) {
  const auto best = std::ranges::min_element(held, {}, [&](const Found& found) {
    const auto is_new = [&](Feature feature) { return !covered.contains(feature); };
    return std::pair(-std::ranges::count_if(features_of(found->tried.probes), is_new),
                     found->input().text().size());
  });
  Found taken = *best;
  for (const Feature feature : features_of(taken->tried.probes)) covered.insert(feature);
  held.erase(best);
  return taken;
}

std::vector<Discovery> choose(std::vector<Pool::Niche> niches, const std::vector<Node>& wanted,
                              std::size_t count) {
  std::ranges::stable_sort(
      niches, {}, [](const Pool::Niche& niche) { return std::pair(niche.fresh_hits, niche.hits); });
  std::unordered_set<Feature> covered;
  std::vector<Discovery> chosen;
  for (std::size_t turn = 0; turn < kKeptPerCombination; ++turn) {
    for (Pool::Niche& niche : niches) {
      if (chosen.size() == count || niche.held.empty()) continue;
      const Found found = take(niche.held, covered);
      chosen.push_back({combination_of(found->tried, wanted), found->input()});
    }
  }
  std::ranges::stable_sort(chosen, {}, &Discovery::combination);
  return chosen;
}

// Small scales are as likely as large ones, but a space that is small anyway is used in full.
Scope draw_scope(const InputSpace& space, Rng& rng) {
  const std::uint64_t largest = space.largest_scale();
  const std::uint64_t bits = rng.below(std::min<std::uint64_t>(std::bit_width(largest), 60));
  return {std::min(largest, std::uint64_t{8} << bits)};
}

}  // namespace

std::vector<Discovery> explore(const InputSpace& space, Prober& prober, const SearchEffort& effort,
                               Workers& workers) {
  Engine engine(space, kExploring, effort.seed, workers);
  const std::uint64_t warm_up = std::min(effort.runs / 4, kWarmUpRuns);
  const auto propose = [&](std::size_t index, Rng& rng) {
    if (engine.proposed() + index < warm_up || engine.pool().empty() || rng.one_in(16)) {
      return engine.fresh(draw_scope(space, rng), rng);
    }
    return engine.edited(engine.pool().pick(rng), {}, rng);
  };
  const auto observe = [&](Worker& worker, Candidate& candidate) {
    candidate.tried = prober.solve(worker, candidate.input());
    if (!candidate.tried.ready()) return;
    candidate.signals = {{feature_of(combination_of(candidate.tried, prober.wanted()))}};
    candidate.signature = signature_of(candidate.tried.probes);
  };

  Progress progress(effort.label, effort.runs);
  const std::uint64_t usual = std::clamp<std::uint64_t>(effort.runs / 128, 16, kMostInBatch);
  while (engine.proposed() < effort.runs) {
    const std::uint64_t count = std::min(usual, effort.runs - engine.proposed());
    progress.advance(engine.batch(count, propose, observe).size());
    if (!engine.pool().empty() && engine.proposed() >= std::min(effort.runs, kRunsToShowProbe)) {
      prober.check_names();
    }
  }
  return choose(engine.pool().niches(), prober.wanted(), effort.count);
}

}  // namespace gauntlet::gen
