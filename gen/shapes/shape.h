#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gen/random/rng.h"

namespace gauntlet::gen::shapes {

// Inclusive at both ends.
struct Interval {
  Int low = 0;
  Int high = 0;

  Int count() const { return high - low + 1; }
  bool contains(Int value) const { return low <= value && value <= high; }
};

// A named way to fill a value. `make` depends on its arguments alone, takes time near linear in its
// result, and keeps to the size and bounds that it is given: where they leave no room for the
// shape, it gives what comes closest.
template <typename Function>
struct Shape {
  std::string_view name;  // as written in `with`
  Function* make;
  bool killer = false;  // aimed at one weak algorithm, and only of use at a large size
};

// Null if no shape has that name.
template <typename Function>
const Shape<Function>* find_shape(std::span<const Shape<Function>> table, std::string_view name) {
  for (const Shape<Function>& shape : table) {
    if (shape.name == name) return &shape;
  }
  return nullptr;
}

template <typename Function>
std::vector<std::string> shape_names(std::span<const Shape<Function>> table) {
  std::vector<std::string> names;
  for (const Shape<Function>& shape : table) names.emplace_back(shape.name);
  return names;
}

}  // namespace gauntlet::gen::shapes
