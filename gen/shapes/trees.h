#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gen/shapes/shape.h"

namespace gauntlet::gen::shapes {

using Vertex = std::uint32_t;  // from 0

struct Edge {
  Vertex from = 0;
  Vertex to = 0;

  bool operator==(const Edge&) const = default;
};

// A tree rooted at 0, with parents[v] < v for every other vertex. parents[0] is 0.
using Parents = std::vector<Vertex>;

using TreeShape = Shape<Parents(Vertex vertices, Rng&)>;

// uniform (over labelled trees, once relabelled), shallow, path, star, caterpillar, broom, binary.
std::span<const TreeShape> tree_shapes();

// The tree as an edge list in random order, with random directions and labels. The root keeps its
// label, so that a path is still as deep as can be for a program that starts at the first vertex.
std::vector<Edge> scrambled_edges(const Parents& parents, Rng& rng);

}  // namespace gauntlet::gen::shapes
