#pragma once

#include <cstdint>
#include <vector>

#include "core/base/units.h"

namespace gauntlet::judge {

// One source of a hunt's inputs.
struct Lane {
  enum class Kind {
    kSampled,   // fresh, within a scale
    kMutated,   // from inputs on which the reference did something rare
    kPlanned,   // the description's bounds, shapes and known killers
    kPromised,  // planted by a group, or made like those that met the `where`
    kKnown,     // the files that are too large, or too many, to try first
    kCode,      // what takes a traced build somewhere new
    kCost,      // what makes its work grow fastest
  };

  Kind kind = Kind::kSampled;
  std::uint64_t scale = 0;
  std::uint64_t weight = 1;
  std::uint64_t batch = 4;  // how many inputs to draw next
  std::uint64_t drawn = 0;
  std::uint64_t spent = 0;  // its cost so far, over its weight
};

// What an added lane has to show for its turns so far.
enum class Prospect { kStale, kUsual, kGood };

// Shares a hunt's time among its lanes. The first turns go from the smallest inputs to the largest.
//
// Costs are reckoned from the inputs' sizes, so that a seed gives the same hunt on any machine and
// at any -j. Only a batch that is far slower than that reckoning is charged by the clock.
class Lanes {
 public:
  Lanes(std::uint64_t largest_scale, std::size_t plans);

  // The cost of running one input, in units of a program's start.
  static std::uint64_t cost_of(std::size_t bytes);

  const Lane& current() const { return lanes_[current_]; }
  // Ends the current lane's turn.
  void charge(std::uint64_t cost, Duration took);
  // Mutation earns a larger share once the reference turns out to report probes, or fresh inputs
  // to be of little use.
  void favour_mutation();
  // Gives a kind that is not there from the start a share from now on.
  void open(Lane::Kind kind, Prospect prospect = Prospect::kUsual);
  // Adds a kPromised lane for each scale, unless they are there. If they are to be `alone`, they
  // replace all that draw from the description.
  void open_promised(bool alone);
  // Ends the current lane for good, without a turn.
  void close();

 private:
  void choose_next();

  std::vector<Lane> lanes_;
  std::size_t current_ = 0;
  std::size_t plans_;
  Duration unit_ = Duration::max();  // the least that a unit of cost has taken
};

}  // namespace gauntlet::judge
