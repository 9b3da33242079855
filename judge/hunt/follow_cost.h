#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gen/search/engine.h"
#include "gen/search/motif.h"
#include "judge/hunt/lanes.h"
#include "judge/hunt/tracer.h"

namespace gauntlet::judge {

// Looks for the motif on which one suspect's work grows fastest.
class CostFollower {
 public:
  CostFollower(const Arena& arena, Tracers tracers, std::uint64_t seed, Workers& workers);

  // False where inputs have no lists, or only short ones, and once the reference has proved too
  // slow to answer a long one.
  bool applies() const;
  // Promising is a motif at the bounds, or an input that the traced build fails on.
  Trail next(std::size_t count, Clock::time_point deadline);

  // The highest power of the input's size that the suspect's steps were seen to grow by.
  std::optional<double> steepest() const { return steepest_; }
  // Good once a motif has stood out, and stale when it has long found nothing costlier.
  Prospect prospect() const;

 private:
  // What a candidate's worker leaves for the rest of the turn.
  struct Work {
    bool failed = false;
    bool too_slow = false;  // for the reference
    std::int64_t steps = 0;
    std::int64_t usual = 0;    // the reference's steps, or else the input's length
    std::int64_t hottest = 0;  // the runs of the block that ran most
  };
  // The best few by one measure.
  struct Board {
    std::vector<std::pair<std::int64_t, gen::Found>> leaders;  // best first
    std::int64_t considered = 0;

    void add(std::int64_t score, const gen::Found& found);
  };

  void measure_start();
  gen::Motif propose(gen::Rng& rng) const;
  Work observe(Worker& worker, gen::Candidate& candidate) const;
  double expected_steps(double usual) const;
  void rank(const gen::Found& found, const Work& work);
  void consider(const gen::Motif& motif, bool regardless, Trail& trail);
  void promote(const gen::Motif& motif, bool by_steps, Trail& trail) const;

  const Tracers tracers_;
  const gen::Motifs motifs_;
  gen::Engine engine_;
  Workers& workers_;
  const std::uint64_t full_size_;
  const std::uint64_t small_size_;
  const double sure_steps_;  // to time out
  const Clock::time_point began_ = Clock::now();
  std::optional<std::unordered_map<Trace::Site, std::int64_t>> start_;  // runs on a tiny input
  std::vector<double> ratios_;  // of the first motifs' steps to what is usual, in order
  std::array<Board, 2> boards_;
  std::uint64_t too_slow_ = 0;
  std::uint64_t promoted_steps_ = 0;
  std::uint64_t proposed_when_new_ = 0;
  std::uint64_t next_regardless_;
  std::optional<double> steepest_;
  bool stood_out_ = false;
  std::optional<gen::Motif> waiting_;  // to be drawn at the bounds
  std::uint64_t waits_until_ = 0;
};

}  // namespace gauntlet::judge
