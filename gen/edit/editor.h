#pragma once

#include <cstddef>
#include <vector>

#include "gen/grammar/grammar.h"
#include "gen/tree/value.h"

namespace gauntlet::gen {

// Edits value trees as the description's structure suggests. An edited tree is only a wish: the
// Sampler repairs it into a valid input.
//
// The unit of structural change is a dimension: a count such as n, with everything that it counts
// or bounds. Deleting position 3 of it lowers n, deletes the third row or element of each repeat,
// array and matrix of that size and the third vertex of a tree, and renumbers every index in 1..n.
class Editor {
 public:
  explicit Editor(const Grammar& grammar);

  // One dimension in one row: a scalar, or a repeat or sequence whose length is not stated.
  struct Dimension {
    const Block* block = nullptr;
    Row* row = nullptr;
    const Step* step = nullptr;
    VarId size = kNoVar;
    std::size_t count = 0;
  };
  // A number that can be lowered.
  struct Site {
    Int* value = nullptr;
    VarId variable = kNoVar;
  };

  const Grammar& grammar() const { return grammar_; }
  // Its size is kNoVar if the step starts none.
  Dimension dimension_at(const Block& block, Row& row, const Step& step) const;
  // Outer ones first.
  std::vector<Dimension> dimensions(Row& tree) const;
  std::vector<Site> sites(Row& tree) const;
  // Whether a dimension has rows or elements, and not only indices.
  bool has_contents(VarId size) const { return has_contents_[size]; }

  struct Options {
    bool renumber = true;  // whether indices follow the positions that they point to
    bool merge = false;    // whether a deleted vertex leaves its edges to a neighbour
  };
  void rearrange(const Dimension& dimension, const Sources& sources, Options options) const;
  // Sets the count that an extent is linked to, if this row holds it.
  void restate(const Block& block, Row& row, VarId extent, std::size_t size) const;

 private:
  class Rearrangement;

  void collect(const Block& block, Row& row, std::vector<Site>& found) const;

  const Grammar& grammar_;
  std::vector<bool> is_linked_;
  std::vector<bool> has_contents_;
};

// The block that describes a repeat's or one_of's rows.
inline const Block& block_of(const Step& step, const Value& value) {
  return step.blocks[step.kind == Step::Kind::kOneOf ? static_cast<std::size_t>(value.number) : 0];
}

}  // namespace gauntlet::gen
