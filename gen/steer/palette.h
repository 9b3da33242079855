#pragma once

#include <vector>

#include "gen/steer/steerer.h"

namespace gauntlet::gen {

// The variables that a steering leaves free, sorted into sizes and values, and the ways to set all
// of one sort at once.
class Palette {
 public:
  explicit Palette(const Steerer& base);

 protected:
  // Two values of one row, of which the first is never the greater.
  struct Span {
    VarId lower;
    VarId upper;
  };

  static Steerer pinned(Steerer steerer, const std::vector<VarId>& ids, End end);
  // The sizes at each depth of repetition grow together, from the inside out or the other way.
  Steerer grown(Steerer steerer, bool inside_first) const;
  Steerer themed(Steerer steerer, Pick pick) const;
  Steerer spanned(Steerer steerer, Pick lower, Pick upper) const;
  Steerer narrowest(Steerer steerer) const;

  const Steerer& base_;
  const Grammar& grammar_;
  std::vector<VarId> sizes_;
  std::vector<VarId> values_;
  std::vector<VarId> branches_;
  std::vector<Span> spans_;

 private:
  void find_spans(VarId id);
};

}  // namespace gauntlet::gen
