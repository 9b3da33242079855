#include "gen/shapes/graphs.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

namespace gauntlet::gen::shapes {
namespace {

GraphRules rules_from(unsigned bits) {
  const auto bit = [&](int i) { return (bits >> i & 1) == 1; };
  if (!bit(6)) return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5)};
  return {true, bit(1) && bit(0), true, bit(3), bit(4), bit(5), bit(0), !bit(0)};
}

struct Colouring {
  std::size_t components = 0;
  bool proper = true;
};

Colouring colour(Vertex vertices, const std::vector<Edge>& edges) {
  std::vector<std::vector<Vertex>> neighbours(vertices);
  for (const Edge& edge : edges) {
    neighbours.at(edge.from).push_back(edge.to);
    neighbours.at(edge.to).push_back(edge.from);
  }
  Colouring result;
  std::vector<int> side(vertices);
  for (Vertex start = 0; start < vertices; ++start) {
    if (side[start] != 0) continue;
    ++result.components;
    side[start] = 1;
    for (std::vector<Vertex> open = {start}; !open.empty();) {
      const Vertex v = open.back();
      open.pop_back();
      for (const Vertex next : neighbours[v]) {
        if (side[next] == side[v]) result.proper = false;
        if (side[next] != 0) continue;
        side[next] = -side[v];
        open.push_back(next);
      }
    }
  }
  return result;
}

bool has_directed_cycle(Vertex vertices, const std::vector<Edge>& edges) {
  std::vector<Vertex> depth(vertices);
  for (Vertex round = 0; round < vertices; ++round) {
    for (const Edge& edge : edges) depth[edge.to] = std::max(depth[edge.to], depth[edge.from] + 1);
  }
  return std::any_of(depth.begin(), depth.end(), [&](Vertex d) { return d >= vertices; });
}

bool first_reaches_all(Vertex vertices, const std::vector<Edge>& edges, bool backwards) {
  std::set<Vertex> reached = {0};
  for (Vertex round = 0; round < vertices; ++round) {
    for (auto [from, to] : edges) {
      if (backwards) std::swap(from, to);
      if (reached.contains(from)) reached.insert(to);
    }
  }
  return reached.size() >= vertices;
}

std::string fault_of(const Graph& graph, const GraphSpec& spec) {
  const GraphRules& rules = spec.rules;
  if (graph.edges.size() != spec.edges) return "number of edges";
  if (!graph.weights.empty() && graph.weights.size() != spec.edges) return "number of weights";
  for (const Int weight : graph.weights) {
    if (!spec.weights.contains(weight)) return "weight";
  }
  std::set<std::pair<Vertex, Vertex>> seen;
  for (auto [from, to] : graph.edges) {
    if (from == to && !rules.loops) return "loop";
    if (!rules.directed && from > to) std::swap(from, to);
    if (!seen.emplace(from, to).second && !rules.parallel) return "parallel edges";
  }
  const Colouring colouring = colour(spec.vertices, graph.edges);
  if (rules.connected && colouring.components > 1) return "not connected";
  if (rules.bipartite && !colouring.proper) return "not bipartite";
  if ((rules.rooted || rules.strong) && !first_reaches_all(spec.vertices, graph.edges, false))
    return "not rooted";
  if (rules.strong && !first_reaches_all(spec.vertices, graph.edges, true)) return "not strong";
  const bool cyclic = rules.directed ? has_directed_cycle(spec.vertices, graph.edges)
                                     : spec.edges + colouring.components > spec.vertices;
  return rules.acyclic && cyclic ? "cycle" : "";
}

TEST(GraphShapes, MeetEveryCombinationOfRulesAtEverySize) {
  const std::vector<Interval> weights = {{1, 1}, {0, 0}, {-9, -2}, {-5, 5}, {3, 1000}};
  Rng rng(1);
  for (const GraphShape& shape : graph_shapes()) {
    for (unsigned bits = 0; bits < 128; ++bits) {
      for (const Vertex vertices : {0, 1, 2, 3, 4, 5, 8, 13}) {
        const Interval counts = edge_counts(vertices, rules_from(bits));
        const Int most = std::min<Int>(counts.high, vertices * vertices + 3);
        for (const Int edges : {counts.low, rng.between(counts.low, most), most}) {
          const GraphSpec spec{vertices, static_cast<std::size_t>(edges), rules_from(bits),
                               rng.pick(weights)};
          ASSERT_EQ(fault_of(shape.make(spec, rng), spec), "")
              << shape.name << ", rules " << bits << ", " << vertices << " " << spec.edges;
        }
      }
    }
  }
}

TEST(GraphShapes, AgreeOnWhichSizesArePossible) {
  for (unsigned bits = 0; bits < 128; ++bits) {
    for (Int vertices = 0; vertices < 8; ++vertices) {
      for (Int edges = 0; edges < 60; ++edges) {
        ASSERT_EQ(edge_counts(vertices, rules_from(bits)).contains(edges),
                  vertex_counts(edges, rules_from(bits)).contains(vertices));
      }
    }
  }
}

TEST(GraphShapes, ComponentsAreMany) {
  Rng rng(1);
  const Graph graph = find_shape(graph_shapes(), "components")->make({300, 300}, rng);
  EXPECT_EQ(colour(300, graph.edges).components, 100);
}

TEST(GraphShapes, ACycleGoesThroughEveryVertex) {
  Rng rng(1);
  const Graph graph = find_shape(graph_shapes(), "cycle")->make({50, 50}, rng);
  std::vector<int> degrees(50);
  for (const Edge& edge : graph.edges) ++degrees[edge.from], ++degrees[edge.to];
  EXPECT_EQ(degrees, std::vector(50, 2));
  EXPECT_EQ(colour(50, graph.edges).components, 1);
}

}  // namespace
}  // namespace gauntlet::gen::shapes
