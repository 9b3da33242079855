#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "judge/hunt/follow_code.h"
#include "judge/hunt/follow_cost.h"
#include "judge/hunt/lanes.h"
#include "judge/hunt/leads.h"

namespace gauntlet::judge {

// Follows the traced builds of a hunt's programs, a few programs at a time and each in turn. A
// build is made when its first turn comes.
class Guide {
 public:
  // `sources` has one for each program. The `known` inputs are where following the code starts.
  Guide(const Arena& arena, const std::vector<Source>& sources, std::vector<gen::Input> known,
        std::uint64_t seed, Host& host);
  ~Guide();

  // Chooses whom the next turn is for. False if none of the `standing` programs can be followed in
  // that way.
  bool prepare(Lane::Kind kind, const std::vector<std::size_t>& standing);
  Trail turn(const Lane& lane, const CodeFollower::Filter& worth_running,
             Clock::time_point deadline);
  // Of that way, for the program whose turn it was.
  Prospect prospect(Lane::Kind kind) const;

  std::optional<Followed> followed(std::size_t program) const;

 private:
  struct Quarry;

  Quarry* quarry_for(std::size_t program);

  const Arena& arena_;
  const std::vector<Source>& sources_;
  const std::vector<gen::Input> known_;
  const std::uint64_t seed_;
  Host& host_;
  std::optional<Tracer> reference_;
  std::map<std::size_t, std::unique_ptr<Quarry>> quarries_;  // null for one that has no trace
  std::map<Lane::Kind, std::size_t> turns_;
  Quarry* current_ = nullptr;
};

}  // namespace gauntlet::judge
