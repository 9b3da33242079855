#include "gen/search/witnesses.h"

#include <algorithm>
#include <set>

#include "gen/edit/grow.h"
#include "gen/steer/large.h"
#include "gen/steer/manners.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kRungBatch = 32;
constexpr std::size_t kEnoughOnRung = 12;
constexpr Int kMostRungBulk = 5000;
// Bytes that the reference reads for one rung, and for one test; and the most runs for each.
constexpr std::size_t kRungBytes = 2'000'000;
constexpr std::size_t kMostRungRuns = 800;
constexpr std::size_t kTestBytes = 8'000'000;
constexpr std::size_t kLeastTestRuns = 8;
constexpr std::size_t kMostTestRuns = 160;

}  // namespace

Witnesses::Witnesses(InputSpace space, const Oracle& oracle, Duration patience, std::uint64_t seed,
                     Workers& workers, Clock::time_point deadline)
    : space_(std::move(space)), oracle_(oracle), patience_(patience) {
  const Steering& base = space_.steering();
  std::size_t rung = 0;
  for (std::uint64_t scale = 3;; scale *= 3) {
    Engine engine(space_, {.per_feature = 8}, derive_seed(seed, "rung", rung), workers);
    climb(engine, std::min(scale, space_.largest_scale()), rung++, deadline);
    if (scale >= space_.largest_scale() ||
        bulk_of(*base.grammar, scaled_box(base, 3 * Int{scale})) > kMostRungBulk)
      break;
  }
}

std::vector<Input> Witnesses::found() const {
  std::vector<Input> inputs;
  for (const auto& rung : by_scale_) {
    for (const Found& one : rung.second) inputs.push_back(one->input());
  }
  return inputs;
}

std::optional<Witnesses::Way> Witnesses::any_way(Rng& rng) const {
  if (latest_.empty()) return std::nullopt;
  const Found& example = rng.pick(latest_);
  if (example->manner && rng.one_in(3)) return Way{example, std::nullopt};
  // What is padded has the most that is new.
  return Way{example, rng.one_in(2) ? Growth::kPadded : kGrowths[rng.below(kGrowths.size())]};
}

std::optional<Candidate> Witnesses::remade(const Way& way, const Steering& layout, Rng& rng) const {
  if (way.growth) {
    std::optional<Input> grown = space_.grow(way.example->input(), *way.growth, layout, rng.next());
    return grown ? std::optional(Candidate{.tried = {std::move(*grown)}}) : std::nullopt;
  }
  Steering styled = layout;
  vary(styled, largest_extent(layout), way.example->manner.value_or(0));
  return Candidate{.tried = {space_.sample(styled, rng)}, .manner = way.example->manner};
}

std::optional<Input> Witnesses::guess(std::uint64_t scale, Rng& rng) const {
  if (by_scale_.empty()) return std::nullopt;
  const auto rung = by_scale_.lower_bound(scale);
  if (rung != by_scale_.end()) {
    const Input& example = rng.pick(rung->second)->input();
    if (rng.one_in(4)) return example;
    return rng.one_in(2) ? space_.tweak(example, rng, {rung->first})
                         : space_.mutate(example, rng, {rung->first});
  }
  const std::optional<Way> way = ways_.empty() || rng.one_in(4) ? any_way(rng) : rng.pick(ways_);
  const std::optional<Candidate> made = way ? remade(*way, layout_at(scale), rng) : std::nullopt;
  return made ? std::optional(made->input()) : std::nullopt;
}

Steering Witnesses::layout_at(std::uint64_t scale) const {
  Steering layout = largest_layout(within_scale(space_.steering(), scale));
  layout.fallback =
      std::make_shared<const Steering>(within_scale(space_.steering(), scale).steering());
  return layout;
}

void Witnesses::climb(Engine& engine, std::uint64_t scale, std::size_t rung,
                      Clock::time_point deadline) {
  const Steering layout = layout_at(scale);
  std::vector<Found> met;
  std::vector<Way> worked;
  std::set<std::string> seen;
  std::vector<std::optional<Way>> ways(kRungBatch);
  const auto propose = [&](std::size_t i, Rng& rng) -> std::optional<Candidate> {
    ways[i] = i % 4 < 2 ? any_way(rng) : std::nullopt;
    if (ways[i]) return remade(*ways[i], layout, rng);
    if (engine.pool().empty() || i % 4 == 0) return engine.fresh({scale}, rng);
    const Found& parent = engine.pool().pick(rng);
    return rng.one_in(2) ? Engine::child(parent, space_.tweak(parent->input(), rng, {scale}))
                         : engine.edited(parent, {scale}, rng);
  };
  const auto observe = [&](Worker& worker, Candidate& candidate) {
    candidate.tried = oracle_.solve(worker, candidate.input(), patience_);
    if (!candidate.tried.ready() && !candidate.tried.distance) return;
    candidate.signals.push_back({0, -candidate.tried.distance.value_or(0)});
    candidate.signature = derive_seed(0, candidate.input().text(), 0);
    // Where the condition gives no slope, what is unusual is the best lead.
    if (candidate.tried.distance.value_or(0) != 1) return;
    for (const Feature feature : features_of(candidate.tried.probes))
      candidate.signals.push_back({feature, -1});
  };
  // The first rung is too small for many guarantees, and gets less.
  const std::size_t runs =
      rung == 0 && scale < space_.largest_scale() ? kMostRungRuns / 4 : kMostRungRuns;
  for (std::size_t bytes = 0; met.size() < kEnoughOnRung && engine.proposed() < runs &&
                              bytes < kRungBytes && Clock::now() < deadline;) {
    const std::vector<Found>& batch = engine.batch(kRungBatch, propose, observe);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!batch[i]) continue;
      const Case& tried = batch[i]->tried;
      bytes += tried.input.text().size();
      if (!tried.ready() || !seen.insert(tried.input.text()).second) continue;
      met.push_back(batch[i]);
      if (ways[i]) worked.push_back({batch[i], ways[i]->growth});
    }
  }
  if (met.empty()) return;
  by_scale_[scale] = met;
  // The longer half, as what held for those is likeliest to hold on.
  std::ranges::stable_sort(met, std::greater(),
                           [](const Found& one) { return one->input().size().values; });
  met.resize((met.size() + 1) / 2);
  latest_ = std::move(met);
  ways_ = std::move(worked);
}

std::optional<Input> Witnesses::meet(Worker& worker, const Steering& plan,
                                     std::uint64_t seed) const {
  Rng rng(seed);
  Case nearest = oracle_.solve(worker, space_.sample(plan, rng), patience_);
  const Steering layout = space_.layout_of(nearest.input, plan);
  const std::size_t runs =
      std::clamp(kTestBytes / (nearest.input.text().size() + 1), kLeastTestRuns, kMostTestRuns);
  std::set<std::uint64_t> seen;
  for (std::size_t run = 0; run < runs && !nearest.ready(); ++run) {
    std::optional<Input> input;
    const bool has_slope = nearest.distance.value_or(1) > 1;
    const std::optional<Way> way =
        !ways_.empty() && !rng.one_in(4) ? rng.pick(ways_) : any_way(rng);
    if (!way || (run >= kLeastTestRuns && rng.below(4) < (has_slope ? 3U : 1U))) {
      input = has_slope || rng.one_in(2) ? space_.stir(nearest.input, layout, rng)
                                         : space_.sample(plan, rng);
    } else if (const std::optional<Candidate> made = remade(*way, layout, rng)) {
      input = made->input();
    }
    if (!input || !seen.insert(derive_seed(0, input->text(), 0)).second) continue;
    Case tried = oracle_.solve(worker, *input, patience_);
    if (tried.ready() || tried.distance.value_or(INT64_MAX) <= nearest.distance.value_or(INT64_MAX))
      nearest = std::move(tried);
  }
  return nearest.ready() ? std::optional(nearest.input) : std::nullopt;
}

}  // namespace gauntlet::gen
