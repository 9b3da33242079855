#include "gen/shapes/graph_builder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace gauntlet::gen::shapes {
namespace {

std::vector<Vertex> count_from(Vertex first, std::size_t count) {
  std::vector<Vertex> vertices(count);
  std::iota(vertices.begin(), vertices.end(), first);
  return vertices;
}

}  // namespace

GraphBuilder::GraphBuilder(const GraphSpec& spec, Rng& rng)
    : spec_(spec),
      rng_(rng),
      forest_(spec.rules.acyclic && !spec.rules.directed),
      side_(spec.vertices),
      leader_(count_from(0, spec.vertices)),
      components_(spec.vertices) {
  GraphRules& rules = spec_.rules;
  if (rules.acyclic || rules.bipartite) rules.loops = false;
  if (forest_) rules.bipartite = false;  // it will be, whatever its edges
  if (!rules.parallel && !forest_) seen_.resize(std::bit_ceil(2 * spec.edges + 1));
  for (Vertex v = 0; v < spec.vertices; ++v) side_[v] = v % 2 == 1;
  graph_.edges.reserve(spec.edges);
  if (rules.strong) add_ears();
}

void GraphBuilder::take_sides_from(const Parents& tree) {
  if (!graph_.edges.empty()) return;
  std::vector<bool> side(tree.size());
  for (Vertex v = 1; v < tree.size(); ++v) side[v] = !side[tree[v]];
  const Int right = std::count(side.begin(), side.end(), true);
  if (spec_.rules.parallel || right * (spec_.vertices - right) >= Int{spec_.edges}) side_ = side;
}

bool GraphBuilder::has_spare_edges() const {
  const std::size_t reserved = spec_.rules.connected && components_ > 0 ? components_ - 1 : 0;
  return !forest_ && graph_.edges.size() + reserved < spec_.edges;
}

void GraphBuilder::offer(Vertex from, Vertex to, std::optional<Int> weight) {
  const GraphRules& rules = spec_.rules;
  if (is_full() || (from == to && !rules.loops)) return;
  if (rules.bipartite && side_[from] == side_[to]) return;
  if ((rules.acyclic || !rules.directed) && from > to) std::swap(from, to);

  const Vertex from_component = component_of(from);
  const Vertex to_component = component_of(to);
  const bool joins = from_component != to_component && (!rules.rooted || from_component == 0);
  if (!joins && !has_spare_edges()) return;
  if (!remember({from, to})) return;
  if (joins) {
    leader_[std::max(from_component, to_component)] = std::min(from_component, to_component);
    --components_;
  }
  if (weight) {
    graph_.weights.resize(spec_.edges, spec_.weights.high);
    graph_.weights[graph_.edges.size()] = *weight;
  }
  graph_.edges.push_back({from, to});
}

Graph GraphBuilder::finish(Labels labels) {
  if (spec_.rules.connected) connect();
  if (!is_full()) forest_ ? fill_forest() : fill();
  scramble(labels);
  return std::move(graph_);
}

Vertex GraphBuilder::component_of(Vertex vertex) {
  if (components_ == 1) return 0;
  while (leader_[vertex] != vertex) vertex = leader_[vertex] = leader_[leader_[vertex]];
  return vertex;
}

bool GraphBuilder::remember(Edge edge) {
  if (seen_.empty()) return true;
  const std::uint64_t key = (std::uint64_t{edge.from} << 32 | edge.to) + 1;
  const std::size_t mask = seen_.size() - 1;
  std::size_t slot = Rng(key).next() & mask;
  for (; seen_[slot] != 0; slot = (slot + 1) & mask) {
    if (seen_[slot] == key) return false;
  }
  seen_[slot] = key;
  return true;
}

// A graph is strongly connected if it grows from one vertex by ears: paths over new vertices that
// start and end at old ones. Each ear after the first costs a spare edge.
void GraphBuilder::add_ears() {
  const Vertex vertices = spec_.vertices;
  const bool bipartite = spec_.rules.bipartite;
  const auto old_neighbour = [&](Vertex v, Vertex old) {
    if (!bipartite) return static_cast<Vertex>(rng_.below(old));
    return static_cast<Vertex>(2 * rng_.below((old + v % 2) / 2) + 1 - v % 2);
  };
  for (Vertex first = 1; first < vertices;) {
    const std::size_t spare = spec_.edges - graph_.edges.size() - (vertices - first + 1);
    Vertex last = vertices - 1;
    if (spare > 0) last = first + rng_.below((vertices - first + spare - 1) / spare);
    if (bipartite && first == 1 && last % 2 == 0) --last;  // the first ear is a cycle
    offer(old_neighbour(first, first), first);
    for (Vertex v = first; v < last; ++v) offer(v, v + 1);
    offer(last, old_neighbour(last, first));
    first = last + 1;
  }
}

// Vertices 0 and 1 are always on different sides, so one of the three offers is legal.
void GraphBuilder::connect() {
  for (Vertex v = 1; v < spec_.vertices; ++v) {
    for (const Vertex earlier : {v - 1, Vertex{0}, Vertex{1}}) {
      if (component_of(v) != 0) offer(earlier, v);
    }
  }
}

void GraphBuilder::fill_forest() {
  std::vector<Vertex> order = count_from(0, spec_.vertices);
  rng_.shuffle(order);
  for (Vertex i = 1; i < spec_.vertices; ++i) offer(order[rng_.below(i)], order[i]);
}

// Draws pairs while most are free, and otherwise goes through them all in random order.
void GraphBuilder::fill() {
  std::array<std::vector<Vertex>, 2> ends;
  for (Vertex v = 0; v < spec_.vertices; ++v) {
    if (!spec_.rules.bipartite || !side_[v]) ends[0].push_back(v);
    if (!spec_.rules.bipartite || side_[v]) ends[1].push_back(v);
  }
  if (spec_.rules.parallel || Int{ends[0].size()} * ends[1].size() > Int{spec_.edges} * 4) {
    while (!is_full()) {
      const std::size_t first = rng_.below(2);
      const Vertex from = rng_.pick(ends[first]);
      offer(from, rng_.pick(ends[1 - first]));
    }
    return;
  }
  const bool both_ways = spec_.rules.directed && !spec_.rules.acyclic;
  std::vector<Edge> pairs;
  for (const Vertex from : ends[0]) {
    for (const Vertex to : ends[1]) {
      if (!spec_.rules.bipartite && from > to) continue;
      pairs.push_back({from, to});
      if (both_ways && from != to) pairs.push_back({to, from});
    }
  }
  rng_.shuffle(pairs);
  for (const Edge& pair : pairs) offer(pair.from, pair.to);
}

void GraphBuilder::scramble(Labels labels) {
  std::vector<Vertex> label = count_from(0, spec_.vertices);
  const std::size_t kept = labels != Labels::kScrambleAll || spec_.rules.rooted ? 1 : 0;
  for (std::size_t i = kept; i + kept < label.size(); ++i) {
    std::swap(label[i], label[kept + rng_.below(i - kept + 1)]);
  }
  for (std::size_t i = 0; i < graph_.edges.size(); ++i) {
    Edge& edge = graph_.edges[i];
    edge = {label[edge.from], label[edge.to]};
    if (!spec_.rules.directed && rng_.one_in(2)) std::swap(edge.from, edge.to);
    if (labels == Labels::kKeepEndsAndOrder) continue;
    const std::size_t other = rng_.below(i + 1);
    std::swap(edge, graph_.edges[other]);
    if (!graph_.weights.empty()) std::swap(graph_.weights[i], graph_.weights[other]);
  }
}

}  // namespace gauntlet::gen::shapes
