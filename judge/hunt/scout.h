#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/workers/workers.h"
#include "gen/search/engine.h"
#include "judge/hunt/arena.h"
#include "judge/hunt/ceiling.h"
#include "judge/hunt/lanes.h"
#include "judge/hunt/leads.h"

namespace gauntlet::judge {

class Guide;

// Inputs that were passed over for one reason.
struct Skipped {
  std::uint64_t count = 0;
  std::string smallest;  // of them
  std::string reason;    // for that one

  void add(const std::string& input, const std::string& why);
};

struct Skips {
  Skipped refused;   // by a validator
  Skipped too_slow;  // for the reference
  Skipped unsolved;  // the reference failed
  Skipped unjudged;  // the checker failed
};

// Comes up with the inputs that a hunt tries: first the small files that are known, then batch
// after batch from the Lanes. Each is valid, solved and new.
class Scout {
 public:
  Scout(const Arena& arena, const Leads& leads, std::uint64_t seed, Workers& workers);
  ~Scout();

  // From now on some turns follow the programs' traced builds, if the leads allow that.
  void start_following();

  // May be empty. The time until the next call counts as the cost of the batch. Where solving is
  // cheap, each mutated input is the least familiar of several, and of more if more programs are
  // `standing`.
  std::vector<Case> next(const std::vector<std::size_t>& standing, Clock::time_point deadline,
                         Skips& skips);

  // Whether nothing new has turned up for so long that there probably is nothing.
  bool exhausted() const;
  // The inputs that only traced builds have run on.
  std::uint64_t traced() const { return traced_; }
  std::optional<Followed> followed(std::size_t program) const;

 private:
  // Begins a lane's turn. True if it is one that leaves its inputs in `given_`.
  bool begin_turn(const std::vector<std::size_t>& standing, Clock::time_point deadline);
  bool is_worth_solving(const gen::Input& input) const;
  std::optional<gen::Candidate> propose(std::size_t index, gen::Rng& rng) const;
  std::optional<gen::Candidate> promised(std::uint64_t scale, gen::Rng& rng) const;
  // Leaves it unsolved if it is not worth the reference's time.
  void observe(Worker& worker, gen::Candidate& candidate) const;
  void learn(const Case& solved, Skips& skips);
  // How often the programs have been run on the least tested of its features.
  std::uint32_t familiarity(const gen::Candidate& candidate) const;

  const Arena& arena_;
  const Leads& leads_;
  const std::uint64_t seed_;
  Workers& workers_;
  gen::Engine engine_;
  KnownInputs known_;
  std::vector<gen::Input> given_;  // the next batch, if the engine is not to make it
  std::unique_ptr<Guide> guide_;
  std::uint64_t traced_ = 0;
  std::vector<gen::Plan> plans_;
  Lanes lanes_;
  Ceiling ceiling_;
  std::vector<std::uint32_t> tested_;  // by feature; a few share a place
  std::unordered_set<std::size_t> tried_;
  std::uint64_t proposed_when_new_ = 0;
  std::uint64_t not_admitted_ = 0;
  std::optional<Clock::time_point> turn_started_;
  std::uint64_t turn_cost_ = 0;
};

}  // namespace gauntlet::judge
