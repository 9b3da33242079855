#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gen/analysis/analysis.h"
#include "gen/sample/steering.h"

namespace gauntlet::gen {

// Builds a Steering one decision at a time. A decision that would leave no input is refused: the
// function returns false and nothing changes.
class Steerer {
 public:
  // A grammar that no input fits is a UserError that names the cause.
  explicit Steerer(Grammar grammar);
  explicit Steerer(Steering steering) : steering_(std::move(steering)) {}

  const Steering& steering() const { return steering_; }
  const Grammar& grammar() const { return *steering_.grammar; }
  Interval values(VarId id) const { return steering_.box.of[id]; }
  Style& style(VarId id) { return steering_.styles[id]; }
  void set_phased() { steering_.phased = true; }
  void keep_shapes() { steering_.keep_shapes = true; }

  // Goes on with a changed copy of the grammar.
  bool change_grammar(const std::function<void(Grammar&)>& change);
  // Narrows what the variable depends on, so that it can have a value.
  bool make_room_for(VarId id);
  // Keeps all the variable's values in `range`; it must be able to have one.
  bool narrow(VarId id, Interval range);
  // Fixes it at its extreme feasible value. Where its bounds change along the input, or its values
  // must differ, each value takes the extreme that is feasible at its turn.
  void pin(VarId id, End end);
  // Raises the variables together as far as they go, so that n*m <= 10^6 gives 1000 for both.
  void grow_together(const std::vector<VarId>& ids);
  // Trims from each interval the ends that no input reaches.
  void shave();
  // Gives each graph with a shape and a fixed number of vertices the edges that suit the shape.
  void fit_graph_shapes();

  // Why the last decision was refused.
  const std::string& refusal() const { return refusal_; }
  const Position& refusal_at() const { return refusal_at_; }

 private:
  bool settle(const Grammar& grammar, Box& box);
  std::optional<Int> extreme(VarId id, End end, bool jointly) const;

  Steering steering_;
  std::string refusal_;
  Position refusal_at_;
};

// The box with each size kept to `scale`, where that is feasible. The counts of queries, edges and
// sub-tests may reach `rows`.
Box scaled_box(const Steering& steering, Int scale, Int rows = 0);
// The box with each number that is no size kept within some hundreds of 0, where that is feasible.
Box lightened(const Grammar& grammar, Box box);
// The greatest count or length that the box allows.
Int largest_extent(const Steering& steering);

// Keeps generated inputs to a sensible size where the description alone does not, as when it has
// 10^4 sub-tests of 10^5 values and no cap on their sum. What is already pinned stays.
// If even the smallest input would pass kMostValues, that is a UserError.
void bound_volume(Steerer& steerer);

}  // namespace gauntlet::gen
