#include "judge/hunt/promise.h"

#include <utility>

namespace gauntlet::judge {

Promise::Promise(const Problem& problem, const gen::InputSpace& space, const gen::Oracle& oracle)
    : space_(space), oracle_(oracle) {
  bool draws_freely = false;
  for (const Group& group : problem.groups) {
    const Node* own = group.recipe.find("input");
    draws_freely = draws_freely || (own == nullptr && group.described);
    if (own == nullptr) continue;
    const gen::Description description(*own, problem.constants, true);
    plants_.push_back({gen::InputSpace(description), description.plan(group.recipe)});
  }
  only_planted_ = has_plants() && !draws_freely && !is_stated();
}

void Promise::search(Duration patience, std::uint64_t seed, Workers& workers,
                     Clock::time_point deadline) {
  if (witnesses_ || !is_stated()) return;
  witnesses_.emplace(space_, oracle_, patience, gen::derive_seed(seed, "where", 0), workers,
                     deadline);
}

std::optional<gen::Input> Promise::draw(std::uint64_t scale, gen::Rng& rng) const {
  if (witnesses_ && (!has_plants() || rng.one_in(3))) return witnesses_->guess(scale, rng);
  if (!has_plants()) return std::nullopt;
  const std::size_t group = rng.below(plants_.size());
  const auto& [space, plans] = plants_[group];
  if (scale >= space_.largest_scale() && !plans.empty() && rng.one_in(2))
    return harvest({group, space.sample(*rng.pick(plans).steering, rng)});
  return harvest(
      {group, rng.one_in(4) ? space.sample_uniform({scale}, rng) : space.sample({scale}, rng)});
}

std::optional<gen::Input> Promise::edited(const gen::Planting& planting, std::uint64_t scale,
                                          gen::Rng& rng) const {
  return harvest({planting.group, space_of(planting).mutate(planting.drawn, rng, {scale})});
}

const gen::InputSpace& Promise::space_of(const gen::Planting& planting) const {
  return plants_[planting.group].space;
}

std::optional<gen::Input> Promise::harvest(gen::Planting planting) const {
  const std::optional<gen::Input> input = space_.read(planting.drawn.text());
  return input ? std::optional(input->planted_as(std::move(planting))) : std::nullopt;
}

}  // namespace gauntlet::judge
