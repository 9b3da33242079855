#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gen/expression/interval.h"

namespace gauntlet::gen {

// In an edited tree: to be chosen anew.
inline constexpr Int kFresh = -kInfinity - 1;

struct Value;
// One value for each step of a block that has one. In an edited tree, an empty row is a fresh one.
using Row = std::vector<Value>;

// A scalar has a number. A compound has items, and a number that its kind defines. A repeat has
// rows. A one_of has its branch's number and one row.
struct Value {
  Int number = kFresh;
  std::vector<Int> items;
  std::vector<Row> rows;
};

// A rearrangement: for each new position the old one that fills it, or kNew.
using Sources = std::vector<std::size_t>;
inline constexpr std::size_t kNew = SIZE_MAX;

}  // namespace gauntlet::gen
