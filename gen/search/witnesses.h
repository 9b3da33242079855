#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gen/search/engine.h"

namespace gauntlet::gen {

// Inputs that meet a `where`, and the means to make more at any size.
//
// Random inputs may almost never meet it, and one edit changes little in a large input. So the
// search climbs a ladder of sizes. On the lowest rungs it draws freely, and edits whatever came
// closest. On each later one it also remakes the finds of the rung before: by growing them, or by
// drawing again in their styles. The ways that still work near the top are then tried on the tests
// themselves.
class Witnesses {
 public:
  // Runs on all workers, until the deadline at most. The oracle must outlive it.
  Witnesses(InputSpace space, const Oracle& oracle, Duration patience, std::uint64_t seed,
            Workers& workers, Clock::time_point deadline = Clock::time_point::max());

  // From the smallest.
  std::vector<Input> found() const;

  // One of about that scale that is likely to meet it: a find, edited or remade. Any thread may
  // call it.
  std::optional<Input> guess(std::uint64_t scale, Rng& rng) const;

  // An input of the plan's sizes that meets it, as far as can be in the plan's styles; the
  // reference is asked a bounded number of times. Any worker's thread may call it.
  std::optional<Input> meet(Worker& worker, const Steering& plan, std::uint64_t seed) const;

 private:
  struct Way {
    Found example;
    std::optional<Growth> growth;  // with none, its styles are drawn again
  };

  Steering layout_at(std::uint64_t scale) const;
  void climb(Engine& engine, std::uint64_t scale, std::size_t rung, Clock::time_point deadline);
  std::optional<Way> any_way(Rng& rng) const;
  std::optional<Candidate> remade(const Way& way, const Steering& layout, Rng& rng) const;

  InputSpace space_;
  const Oracle& oracle_;
  Duration patience_;
  std::map<std::uint64_t, std::vector<Found>> by_scale_;
  std::vector<Found> latest_;  // of the highest rung that has any
  std::vector<Way> ways_;      // that have worked on that rung
};

}  // namespace gauntlet::gen
