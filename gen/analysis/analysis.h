// Intervals only guide. They may keep values that no input has, but never drop one that some input
// does, and no input is accepted or refused on their word: exact checks decide.
// gen/sample/sampler.h has all the invariants of the constraint engine.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// What stood in the way of an input.
struct Obstacle {
  VarId variable = kNoVar;
  const Expr* condition = nullptr;
  const char* reason = nullptr;  // follows the variable's name

  Position at(const Grammar& grammar) const;
  std::string explain(const Grammar& grammar) const;
};

// Runs a grammar on intervals rather than values, to learn what each variable can still be. A later
// bound narrows the earlier variables that it names, so passes repeat until nothing changes. The
// interval of a variable in a repeat or branch holds all its values, should it have any; if it can
// have none, the count becomes 0 or the branch is ruled out.
//
// Each function narrows the box, and returns false only if no input lies within it.
class Analysis {
 public:
  // Without `jointly`, what holds only of several values together is left out: caps and `distinct`.
  // A point in the box then asks whether one value of a variable can be that, rather than all.
  explicit Analysis(const Grammar& grammar, bool jointly = true)
      : grammar_(grammar), jointly_(jointly) {}

  Box unbounded() const { return {std::vector<Interval>(grammar_.variables.size(), kEverything)}; }

  // The whole input; with `present`, one in which that variable has a value.
  bool whole(Box& box, VarId present = kNoVar);
  // One pass from a step to the end of its block, where `next` is the first variable without a
  // value.
  bool rest(const Block& block, std::size_t step, VarId next, Box& box);
  bool variable(VarId id, Box& box);
  // One row at `level` of the hook's loops must add something within `target` to the cap's total.
  bool share(const Cap& cap, std::size_t level, Interval target, Box& box);
  // What such a row can add. Empty if the cap cannot be met by splitting.
  Interval row_total(const Cap& cap, std::size_t level, const Box& box) const;

  // Repeats a pass until it changes nothing, within reason.
  static bool to_fixed_point(Box& box, const std::function<bool()>& pass);

  const Obstacle& obstacle() const { return obstacle_; }

 private:
  bool blame(Obstacle obstacle);
  bool holds(const Expr& condition, Box& box);
  bool domain(VarId id, const Domain& domain, Box& box);
  bool step(const Step& step, Box& box);
  bool compound(const Compound& compound, Box& box);
  bool repeat(const Step& step, Box& box);
  bool one_of(const Step& step, Box& box);
  bool optional(std::span<const VarId> counts, VarId first, VarId end, Box& box,
                const std::function<bool(Box&)>& body);
  void take(VarId first, VarId end, const Box* from, Box& box) const;
  bool distinct(std::span<const VarId> keys, VarId count, bool whole_values, Box& box);
  Int capacity(VarId id, const Box& box) const;
  bool cap(const Cap& cap, Box& box);

  const Grammar& grammar_;
  bool jointly_;
  VarId present_ = kNoVar;
  Obstacle obstacle_;
};

// The value nearest one end of `range` that `possible` accepts as a point. `possible` narrows an
// interval, to nothing if it holds no feasible value. Gives up after `budget` questions.
std::optional<Int> find_extreme(Interval range, End end, int budget,
                                const std::function<Interval(Interval)>& possible);

}  // namespace gauntlet::gen
