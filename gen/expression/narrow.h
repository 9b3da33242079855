#pragma once

#include <vector>

#include "gen/expression/expr.h"

namespace gauntlet::gen {

// An interval for each variable that holds every value that it can still take.
struct Box {
  std::vector<Interval> of;
  bool running_known = false;  // whether the entries of counters and totals hold
  // With the values so far, elements are known and quantifiers are gone through, as guides need.
  const Memory* memory = nullptr;

  // False if nothing is left.
  bool limit(VarId id, Interval allowed) {
    of[id] = overlap(of[id], allowed);
    return !is_empty(of[id]);
  }
};

bool same(const Box& a, const Box& b);

// Holds every value that the expression can take within the box.
Interval possible_values(const Expr& expr, const Box& box);

// Removes values from the box for which the expression cannot lie in `target`, or cannot be true.
// It may leave some such values, but never removes others. False if none is left.
bool narrow(const Expr& expr, Interval target, Box& box);
bool narrow_to_true(const Expr& expr, Box& box);

}  // namespace gauntlet::gen
