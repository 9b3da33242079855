#include "gen/search/engine.h"

#include <utility>

namespace gauntlet::gen {

Engine::Engine(InputSpace space, Keeping keeping, std::uint64_t seed, Workers& workers)
    : space_(std::move(space)),
      pool_(keeping, derive_seed(seed, "pool", 0)),
      seed_(seed),
      workers_(workers) {}

const std::vector<Found>& Engine::batch(std::size_t count, const Propose& propose,
                                        const Observe& observe) {
  batch_.resize(count);
  workers_.for_each(count, [&](std::size_t i, Worker& worker) {
    batch_[i].reset();  // here, so that freeing is shared among the workers too
    Rng rng(derive_seed(seed_, "run", proposed_ + i));
    std::optional<Candidate> candidate = propose(i, rng);
    if (!candidate) return;
    candidate->index = i;
    observe(worker, *candidate);
    batch_[i] = std::make_shared<const Candidate>(std::move(*candidate));
  });
  proposed_ += count;
  for (const Found& found : batch_) {
    if (found) pool_.add(found);
  }
  return batch_;
}

Candidate Engine::fresh(Scope scope, Rng& rng) const {
  if (rng.one_in(8)) {
    return {.tried = {space_.sample_uniform(scope, rng)}, .scope = scope, .fresh = true};
  }
  const std::uint64_t manner = rng.next();
  return {.tried = {space_.sample(scope, manner, rng)},
          .scope = scope,
          .manner = manner,
          .fresh = true};
}

Candidate Engine::bred(Scope scope, Rng& rng) const {
  if (pool_.empty() || rng.one_in(16)) return fresh(scope, rng);
  return edited(pool_.pick(rng), scope, rng);
}

Candidate Engine::edited(const Found& parent, Scope scope, Rng& rng) const {
  const std::uint64_t way = rng.below(16);
  if (way == 0 && !pool_.empty()) {
    const Found& other = pool_.pick(rng);
    return child(parent, space_.splice(parent->input(), other->input(), rng, scope));
  }
  return child(parent, way < 4 ? space_.tweak(parent->input(), rng, scope)
                               : space_.mutate(parent->input(), rng, scope));
}

Candidate Engine::child(const Found& parent, Input input) {
  return {.tried = {std::move(input)}, .scope = parent->scope, .parent = parent};
}

}  // namespace gauntlet::gen
