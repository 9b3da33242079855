#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/problem/problem.h"
#include "gen/search/witnesses.h"

namespace gauntlet::judge {

// Inputs that keep what a problem promises beyond its description, as random ones may seldom do.
// They come from the groups that plant their own, and from the search for its `where`.
class Promise {
 public:
  // All three must outlive it.
  Promise(const Problem& problem, const gen::InputSpace& space, const gen::Oracle& oracle);

  bool has_plants() const { return !plants_.empty(); }
  bool is_stated() const { return oracle_.has_guarantee(); }
  // Whether the problem generates planted inputs alone, and has no `where` to check others by. An
  // input that merely fits its description must then be held against nobody.
  bool is_only_planted() const { return only_planted_; }

  // Searches for inputs that meet the `where`, unless that has been done. Uses Workers::for_each().
  void search(Duration patience, std::uint64_t seed, Workers& workers, Clock::time_point deadline);

  // Any thread may call these. What they return fits the problem's description, and is still to be
  // solved.
  std::optional<gen::Input> draw(std::uint64_t scale, gen::Rng& rng) const;
  // An edit that the input's own group could have drawn too.
  std::optional<gen::Input> edited(const gen::Planting& planting, std::uint64_t scale,
                                   gen::Rng& rng) const;
  const gen::InputSpace& space_of(const gen::Planting& planting) const;
  std::optional<gen::Input> harvest(gen::Planting planting) const;

 private:
  struct Plant {
    gen::InputSpace space;
    std::vector<gen::Plan> plans;
  };

  const gen::InputSpace& space_;
  const gen::Oracle& oracle_;
  std::vector<Plant> plants_;
  bool only_planted_ = false;
  std::optional<gen::Witnesses> witnesses_;
};

}  // namespace gauntlet::judge
