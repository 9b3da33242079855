#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "gen/sample/steering.h"
#include "gen/search/engine.h"
#include "judge/hunt/tracer.h"

namespace gauntlet::judge {

// Looks for inputs on which one suspect, or the reference, does something new.
class CodeFollower {
 public:
  // Any worker's thread calls it.
  using Filter = std::function<bool(const gen::Input&)>;

  // `clues` are from both programs' texts. The `known` inputs are where it starts.
  CodeFollower(const Arena& arena, Tracers tracers, const gen::Clues& clues,
               std::vector<gen::Input> known, std::uint64_t seed, Workers& workers);

  // Promising are the inputs that reach something new, or on which the traced programs disagree.
  Trail next(std::size_t count, const Filter& worth_running, Clock::time_point deadline);

  std::size_t blocks_reached() const { return blocks_.size(); }  // of the suspect
  // Whether it has long reached nothing new.
  bool is_stale() const;

 private:
  // A comparison whose sides are to be brought together.
  struct Target {
    bool of_reference = false;
    Trace::Comparison ever;  // all that it has been seen to do
    std::uint64_t tries = 0;
  };
  // What one candidate's worker leaves for the rest of the turn.
  struct Notes {
    std::optional<std::size_t> target;
    std::optional<Trace> traces[2];  // the suspect's, then the reference's
    bool promising = false;
    bool ran = false;
    std::uint64_t cost = 0;
  };

  gen::Candidate propose(std::size_t index, Notes& notes, gen::Rng& rng) const;
  std::size_t pick_target(gen::Rng& rng) const;
  TracedRun run(Worker& worker, bool reference, const gen::Input& input, Notes& notes) const;
  std::optional<gen::Input> aimed(Worker& worker, const gen::Candidate& start, const Target& target,
                                  const Filter& worth_running, Notes& notes) const;
  void observe(Worker& worker, gen::Candidate& candidate, Notes& notes) const;
  void learn(const Notes& notes);

  const Arena& arena_;
  const Tracers tracers_;
  gen::Engine engine_;
  std::vector<gen::Int> moduli_;
  std::vector<gen::Input> known_;  // until they have been traced
  std::vector<Target> targets_;
  std::unordered_map<gen::Feature, std::size_t> target_places_;
  std::vector<std::size_t> open_;  // the targets that have not yet gone every way
  std::unordered_set<Trace::Site> blocks_;
  std::unordered_set<std::size_t> seen_;
  std::uint64_t proposed_when_new_ = 0;
};

}  // namespace gauntlet::judge
