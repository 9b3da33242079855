#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gen/sample/value_set.h"

namespace gauntlet::gen {

// Draws the values of one input under a varied steering. It remembers the values so far, because
// the cases that programs get wrong are mostly coincidences: a tie, a sum that is hit exactly, one
// array that is another one rearranged. Independent draws from a wide range never give those.
class Variety {
 public:
  Variety(const Steering& steering, Rng& rng);

  // In the variable's style, from a set that is not empty. Narrow styles widen to hold `room`
  // different values.
  std::optional<Int> draw(VarId id, const ValueSet& set, Int room = 0);
  // Whether draw() would be uniform, and could be done faster elsewhere.
  bool is_uniform(VarId id) const;
  // Some value near this one; the further, the more rows have collided.
  Int jostled(VarId id, Int value, Interval within);

  // The values that a variable has in its current array or repeat.
  const std::vector<Int>& trail(VarId id) const { return trails_[id]; }
  void begin(VarId id) { trails_[id].clear(); }
  void add(VarId id, Int value);
  // A variable with a trail that this one's values could be taken from, or kNoVar. With `many`,
  // only one that holds an array or a column.
  VarId relative(VarId id, bool many);

  const Clues& clues() const { return steering_.clues; }
  Rng& rng() { return rng_; }
  const Variable& variable(VarId id) const { return (*steering_.grammar)[id]; }
  const Style& style(VarId id) const { return steering_.styles[id]; }

  int crowding = 0;       // how often the current row has collided with an earlier one
  bool restless = false;  // whether some values, and caps on totals, move a little

 private:
  std::optional<Int> picked(VarId id, const ValueSet& set, Int room, Rng& rng) const;
  std::optional<Int> related(VarId id);
  Int earlier(VarId source);

  const Steering& steering_;
  Rng& rng_;
  std::vector<std::vector<Int>> trails_;
};

// The parts of a range that programs treat differently: digits, capitals and small letters; or the
// numbers below and above 0. Just the range itself if there are no such parts.
std::vector<Interval> classes_of(const Notation& notation, Interval range);
// A value of one such part, often its first or last.
Int draw_in_class(Interval part, Rng& rng);

}  // namespace gauntlet::gen
