#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/workers/workers.h"
#include "judge/hunt/arena.h"
#include "judge/hunt/ceiling.h"
#include "judge/hunt/guide.h"
#include "judge/hunt/lanes.h"

namespace gauntlet::judge {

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

// Comes up with the inputs that a hunt tries: first the problem's own small files, then batch after
// batch from the Lanes. Each is valid, solved and new.
class Scout {
 public:
  Scout(const Arena& arena, std::uint64_t seed, Workers& workers);

  // May be empty. The time until the next call counts as the cost of the batch. Where solving is
  // cheap, each mutated input is the least familiar of several, and of more for more `programs`.
  std::vector<Case> next(std::size_t programs, Clock::time_point deadline, Skips& skips);

  // Whether nothing new has turned up for so long that there probably is nothing.
  bool exhausted() const;

 private:
  struct Candidate {
    Case solved;
    Bulk bulk;
    std::size_t hash = 0;
    Guide::Features features;
  };

  std::optional<gen::Input> draw(std::size_t index) const;
  std::vector<Candidate> make_candidates(std::size_t count, Clock::time_point deadline);
  void learn(const Candidate& candidate, Skips& skips);

  const Arena& arena_;
  Workers& workers_;
  const std::uint64_t seed_;
  std::vector<gen::Input> supplied_;  // until they have been tried
  std::vector<gen::Plan> plans_;
  Lanes lanes_;
  Guide guide_;
  Ceiling ceiling_;
  std::unordered_set<std::size_t> tried_;
  std::uint64_t drawn_ = 0;
  std::uint64_t drawn_when_new_ = 0;
  std::optional<Clock::time_point> turn_started_;
  std::uint64_t turn_cost_ = 0;
};

}  // namespace gauntlet::judge
