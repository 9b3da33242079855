#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/workers/workers.h"
#include "gen/search/pool.h"

namespace gauntlet::gen {

// The search behind the default suite, `explore` and hunts. Each batch is proposed from the pool as
// it stood before, observed on all workers, and added in index order, so the number of workers
// changes nothing. Its users differ in three things: what they propose, which signals they read
// from a run, and what the pool keeps. What to make of the candidates is theirs too.
class Engine {
 public:
  // Workers' threads call both. A proposal may be nothing.
  using Propose = std::function<std::optional<Candidate>(std::size_t index, Rng& rng)>;
  // Runs whatever it likes on the candidate's input, and fills in `tried` and the signals.
  using Observe = std::function<void(Worker&, Candidate&)>;

  Engine(InputSpace space, Keeping keeping, std::uint64_t seed, Workers& workers);

  // The candidates in order, with null for nothing. They last until the next call.
  const std::vector<Found>& batch(std::size_t count, const Propose& propose,
                                  const Observe& observe);

  // Proposals. Any thread may call them.
  Candidate fresh(Scope scope, Rng& rng) const;
  // An edit of a rare input; now and then a fresh one instead, and always while the pool is empty.
  Candidate bred(Scope scope, Rng& rng) const;
  Candidate edited(const Found& parent, Scope scope, Rng& rng) const;
  static Candidate child(const Found& parent, Input input);

  const InputSpace& space() const { return space_; }
  const Pool& pool() const { return pool_; }
  std::uint64_t proposed() const { return proposed_; }

 private:
  InputSpace space_;
  Pool pool_;
  std::uint64_t seed_;
  Workers& workers_;
  std::uint64_t proposed_ = 0;
  std::vector<Found> batch_;
};

}  // namespace gauntlet::gen
