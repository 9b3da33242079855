#include "gen/shapes/graphs.h"

#include <algorithm>
#include <array>

#include "gen/shapes/graph_builder.h"

namespace gauntlet::gen::shapes {
namespace {

Int fewest_edges(Int vertices, const GraphRules& rules) {
  if (!rules.connected || vertices < 2) return 0;
  if (!rules.strong) return vertices - 1;
  return rules.bipartite ? vertices + vertices % 2 : vertices;
}

Int most_edges(Int vertices, const GraphRules& rules) {
  if (rules.acyclic && !rules.directed) return std::max<Int>(0, vertices - 1);
  Int pairs = rules.bipartite ? vertices * vertices / 4 : vertices * (vertices - 1) / 2;
  if (rules.directed && !rules.acyclic) pairs *= 2;
  if (rules.loops && !rules.acyclic && !rules.bipartite) pairs += vertices;
  return pairs > 0 && rules.parallel ? kUnlimited : std::min(pairs, kUnlimited);
}

void offer_path(GraphBuilder& graph, Vertex vertices) {
  for (Vertex v = 1; v < vertices; ++v) graph.offer(v - 1, v);
}

// Joins vertices of the same block of `block` in a row, the nearest first.
void offer_bands(GraphBuilder& graph, Vertex vertices, Vertex block) {
  for (Vertex step = 1; step < block && (step == 1 || graph.has_spare_edges()); ++step) {
    for (Vertex v = step; v < vertices; ++v) {
      if (v % block >= step) graph.offer(v - step, v);
    }
  }
}

// In half of the connected, directed graphs, the first vertex reaches all others.
Graph random_graph(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  if (!spec.rules.connected && !spec.rules.bipartite) {
    return graph.finish(GraphBuilder::Labels::kScrambleAll);
  }
  const Parents tree = tree_shapes().front().make(spec.vertices, rng);
  graph.take_sides_from(tree);
  const bool rooted = spec.rules.rooted || (spec.rules.connected && rng.one_in(2));
  for (Vertex v = 1; spec.rules.connected && v < spec.vertices; ++v) {
    rooted || rng.one_in(2) ? graph.offer(tree[v], v) : graph.offer(v, tree[v]);
  }
  return graph.finish(rooted && spec.rules.directed ? GraphBuilder::Labels::kKeepEnds
                                                    : GraphBuilder::Labels::kScrambleAll);
}

Graph sparse(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  offer_bands(graph, spec.vertices, spec.vertices);
  return graph.finish();
}

Graph dense(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  for (Vertex v = 1; v < spec.vertices && graph.has_spare_edges(); ++v) {
    for (Vertex earlier = 0; earlier < v; ++earlier) {
      graph.offer(earlier, v);
      if (spec.rules.directed && !spec.rules.acyclic) graph.offer(v, earlier);
    }
  }
  return graph.finish();
}

Graph path_graph(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  offer_path(graph, spec.vertices);
  return graph.finish();
}

Graph star_graph(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  graph.take_sides_from(Parents(spec.vertices));
  for (Vertex v = 1; v < spec.vertices; ++v) graph.offer(0, v);
  return graph.finish();
}

Graph grid(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  const std::size_t cells = std::min<std::size_t>(spec.vertices, spec.edges / 2 + 2);
  Vertex width = 1;  // odd, so that neighbours are on different sides
  while (std::size_t{width} * width < cells) width += 2;
  for (Vertex v = 1; v < spec.vertices; ++v) {
    if (v % width != 0) graph.offer(v - 1, v);
    if (v >= width) graph.offer(v - width, v);
  }
  return graph.finish();
}

Graph cycle(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  auto length = static_cast<Vertex>(std::min<std::size_t>(spec.vertices, spec.edges));
  if (spec.rules.bipartite) length -= length % 2;
  offer_path(graph, length);
  if (length > 0) graph.offer(length - 1, 0);
  return graph.finish();
}

// The smallest clusters that hold the edges. If the graph must be connected, bridges join them.
Graph components(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  GraphRules within = spec.rules;
  within.directed = within.loops = within.parallel = false;
  within.acyclic = spec.rules.acyclic && !spec.rules.directed;
  Vertex block = 2;
  while (block < spec.vertices &&
         most_edges(block, within) * (spec.vertices / block) < Int{spec.edges}) {
    ++block;
  }
  offer_bands(graph, spec.vertices, block);
  return graph.finish();
}

// A chain of cheap edges, and a direct edge from the source to each of its vertices that is a
// little dearer than the way through the vertex before. Every pass of the queue then improves the
// whole chain by one, in any order of the edges. The other vertices hang from its end and follow
// suit.
Graph anti_spfa(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  const Int cheap = std::clamp<Int>(1, spec.weights.low, spec.weights.high);
  const Int spare = Int{spec.edges} - edge_counts(spec.vertices, spec.rules).low;
  const Int affordable = spec.rules.connected ? spare + 1 : spare / 2;
  const Int in_range = cheap < 0 ? 0 : spec.weights.high / (cheap + 1);
  const Int length = std::min({Int{spec.vertices} - 1, affordable, in_range});
  for (Vertex v = 1; v < spec.vertices; ++v) {
    if (v > length) {
      graph.offer(static_cast<Vertex>(length), v, cheap);
      continue;
    }
    graph.offer(v - 1, v, cheap);
    if (v > 1) graph.offer(0, v, v * (cheap + 1));
  }
  return graph.finish();
}

// Each vertex of a chain improves the way to one hub by a little, and the hub leads to as many
// leaves. Dear edges from the source to the chain and the leaves in turn fill the queue first, so
// that whatever it is ordered by, the hub is at its front after every improvement.
Graph anti_dijkstra(const GraphSpec& spec, Rng& rng) {
  GraphBuilder graph(spec, rng);
  const Int cheap = std::clamp<Int>(1, spec.weights.low, spec.weights.high);
  const Int spare = Int{spec.edges} - edge_counts(spec.vertices, spec.rules).low;
  const Int in_range = cheap < 0 ? 0 : spec.weights.high / (4 * (cheap + 1));
  const auto length = static_cast<Vertex>(std::max<Int>(
      std::min({Int{spec.vertices} / 2 - 1, spare / (spec.rules.connected ? 3 : 5), in_range}), 0));
  const Vertex hub = length + 1;
  for (Vertex v = 1; v <= length; ++v) {
    const Vertex leaf = spec.vertices - v;
    graph.offer(0, v, v == 1 ? cheap : 3 * length * (cheap + 1) + v);
    graph.offer(0, leaf, spec.weights.high);
    if (v > 1) graph.offer(v - 1, v, cheap);
    graph.offer(v, hub, cheap + (length - v) * (cheap + 1));
    graph.offer(hub, leaf, cheap);
  }
  return graph.finish(GraphBuilder::Labels::kKeepEndsAndOrder);
}

constexpr auto kGraphShapes = std::to_array<GraphShape>({
    {"random", random_graph},
    {"sparse", sparse},
    {"dense", dense},
    {"path", path_graph},
    {"star", star_graph},
    {"grid", grid},
    {"cycle", cycle},
    {"components", components},
    {"anti_spfa", anti_spfa, true},
    {"anti_dijkstra", anti_dijkstra, true},
});

}  // namespace

Interval edge_counts(Int vertices, const GraphRules& rules) {
  vertices = std::clamp<Int>(vertices, 0, kUnlimited);
  return {fewest_edges(vertices, rules), most_edges(vertices, rules)};
}

Interval vertex_counts(Int edges, const GraphRules& rules) {
  edges = std::clamp<Int>(edges, 0, kUnlimited - 1);
  Int low = 0;
  for (Int high = edges + 1; low < high;) {
    const Int middle = (low + high) / 2;
    if (most_edges(middle, rules) >= edges) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  if (!rules.connected) return {low, kUnlimited};
  Int high = edges + 1;
  while (fewest_edges(high, rules) > edges) --high;
  return {low, high};
}

std::span<const GraphShape> graph_shapes() { return kGraphShapes; }

Int preferred_edges(const GraphShape& shape, Int vertices, const GraphRules& rules) {
  Int edges = kUnlimited;
  if (shape.make == path_graph || shape.make == star_graph) edges = vertices - 1;
  if (shape.make == cycle || shape.make == components) edges = vertices;
  if (shape.make == sparse) edges = vertices + vertices / 8;
  if (shape.make == anti_spfa) edges = 2 * vertices - 3;
  if (shape.make == grid) {
    Int side = 0;
    while (side * side < vertices) side += side / 1024 + 1;
    edges = 2 * (vertices - side);
  }
  const Interval possible = edge_counts(vertices, rules);
  return std::clamp(edges, possible.low, possible.high);
}

}  // namespace gauntlet::gen::shapes
