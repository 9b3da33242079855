#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gen/shapes/shape.h"
#include "gen/shapes/trees.h"

namespace gauntlet::gen::shapes {

// What a graph must be. A rule that is off demands nothing.
struct GraphRules {
  bool directed = false;
  bool acyclic = false;    // if undirected, a forest
  bool connected = false;  // ignoring directions
  bool bipartite = false;
  bool loops = false;     // allows u-u, unless acyclic or bipartite
  bool parallel = false;  // allows an edge twice; if directed, u->v and v->u are different edges
  // Both need `directed` and `connected`.
  bool rooted = false;  // the first vertex reaches all others
  bool strong = false;  // every vertex reaches all others; not with `acyclic`
};

// Stands for "any number" below.
inline constexpr Int kUnlimited = Int{1} << 62;

// The numbers of edges that a graph of so many vertices can have. Never empty.
Interval edge_counts(Int vertices, const GraphRules& rules);
// The least and the most vertices that a graph of so many edges can have. Only `strong` can make it
// empty.
Interval vertex_counts(Int edges, const GraphRules& rules);

struct GraphSpec {
  Vertex vertices = 0;
  std::size_t edges = 0;  // within edge_counts()
  GraphRules rules;
  Interval weights = {1, 1};
};

// Ready to print: labels, order and directions are already scrambled.
struct Graph {
  std::vector<Edge> edges;
  std::vector<Int> weights;  // one for each edge if the shape depends on them, otherwise empty
};

using GraphShape = Shape<Graph(const GraphSpec&, Rng&)>;

// random, sparse (long and thin), dense (a clique and a tail), path, star, grid, cycle, components,
// and the killers anti_spfa and anti_dijkstra (from the first vertex). Each has exactly the edges
// asked for.
std::span<const GraphShape> graph_shapes();

// The number of edges at which a shape is at its best, such as about 2n for a grid, within
// edge_counts(): for a caller that is still free to choose it. The most possible, perhaps
// kUnlimited, if more is better.
Int preferred_edges(const GraphShape& shape, Int vertices, const GraphRules& rules);

}  // namespace gauntlet::gen::shapes
