#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gen/shapes/graphs.h"

namespace gauntlet::gen::shapes {

// Keeps a graph within its rules, so that a shape need not know them. The shape offers the edges
// that it would like, the most telling first; the builder takes those that are legal and leave
// enough edges to connect the graph, and finish() adds the rest.
//
// Until then, an acyclic graph's edges lead to the higher vertex, and a bipartite graph's sides are
// the even and the odd vertices.
class GraphBuilder {
 public:
  // The ends are the first and the last vertex, and the order is that of the edges.
  enum class Labels { kKeepEnds, kKeepEndsAndOrder, kScrambleAll };

  GraphBuilder(const GraphSpec& spec, Rng& rng);

  // Takes the sides from a tree instead, if they leave room for all the edges and none is taken
  // yet.
  void take_sides_from(const Parents& tree);

  // Once one edge has a weight, those without get the highest.
  void offer(Vertex from, Vertex to, std::optional<Int> weight = std::nullopt);

  // Whether an edge that closes a cycle, ignoring directions, could still be taken.
  bool has_spare_edges() const;

  Graph finish(Labels labels = Labels::kKeepEnds);

 private:
  bool is_full() const { return graph_.edges.size() == spec_.edges; }
  Vertex component_of(Vertex vertex);
  bool remember(Edge edge);  // false if it was there already
  void add_ears();
  void connect();
  void fill_forest();
  void fill();
  void scramble(Labels labels);

  GraphSpec spec_;
  Rng& rng_;
  bool forest_;
  Graph graph_;
  std::vector<bool> side_;
  std::vector<Vertex> leader_;  // a disjoint-set forest
  Vertex components_;
  std::vector<std::uint64_t> seen_;  // an open-addressing set of edges, with 0 for a free slot
};

}  // namespace gauntlet::gen::shapes
