#include "gen/shapes/trees.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace gauntlet::gen::shapes {
namespace {

template <typename Rule>
Parents by_rule(Vertex vertices, Rule parent_of) {
  Parents parents(vertices);
  for (Vertex v = 1; v < vertices; ++v) parents[v] = static_cast<Vertex>(parent_of(v));
  return parents;
}

// Decodes a random Prüfer sequence in linear time. Leaves are removed before their parents, so
// numbering them downwards puts every parent first.
Parents uniform(Vertex vertices, Rng& rng) {
  if (vertices < 2) return Parents(vertices);
  const Vertex root = vertices - 1;
  std::vector<Vertex> code(vertices - 1, root);
  std::vector<Vertex> children(vertices);
  for (Vertex i = 0; i + 2 < vertices; ++i) code[i] = static_cast<Vertex>(rng.below(vertices));
  for (const Vertex parent : code) ++children[parent];

  std::vector<Vertex> label(vertices);
  Vertex unseen = 0;
  for (Vertex step = 0; step < code.size(); ++step) {
    Vertex leaf = step > 0 ? code[step - 1] : root;
    if (leaf >= unseen || children[leaf] > 0) {
      while (children[unseen] > 0) ++unseen;
      leaf = unseen++;
    }
    label[leaf] = root - step;
    --children[code[step]];
  }
  return by_rule(vertices, [&](Vertex v) { return label[code[root - v]]; });
}

Parents shallow(Vertex vertices, Rng& rng) {
  return by_rule(vertices, [&](Vertex v) { return rng.below(v); });
}

Parents path(Vertex vertices, Rng& /*rng*/) {
  return by_rule(vertices, [](Vertex v) { return v - 1; });
}

Parents star(Vertex vertices, Rng& /*rng*/) { return Parents(vertices); }

Parents caterpillar(Vertex vertices, Rng& rng) {
  const Vertex spine = (vertices + 1) / 2;
  return by_rule(vertices, [&](Vertex v) { return v < spine ? v - 1 : rng.below(spine); });
}

Parents broom(Vertex vertices, Rng& /*rng*/) {
  const Vertex handle = (vertices + 1) / 2;
  return by_rule(vertices, [&](Vertex v) { return std::min(v, handle) - 1; });
}

Parents binary(Vertex vertices, Rng& /*rng*/) {
  return by_rule(vertices, [](Vertex v) { return (v - 1) / 2; });
}

constexpr auto kTreeShapes = std::to_array<TreeShape>({
    {"uniform", uniform},
    {"shallow", shallow},
    {"path", path},
    {"star", star},
    {"caterpillar", caterpillar},
    {"broom", broom},
    {"binary", binary},
});

}  // namespace

std::span<const TreeShape> tree_shapes() { return kTreeShapes; }

std::vector<Edge> scrambled_edges(const Parents& parents, Rng& rng) {
  if (parents.empty()) return {};
  std::vector<Vertex> label(parents.size() - 1);
  std::iota(label.begin(), label.end(), 1);
  rng.shuffle(label);
  label.insert(label.begin(), 0);

  std::vector<Edge> edges;
  edges.reserve(parents.size() - 1);
  for (Vertex v = 1; v < parents.size(); ++v) {
    edges.push_back({label[parents[v]], label[v]});
    if (rng.one_in(2)) std::swap(edges.back().from, edges.back().to);
  }
  rng.shuffle(edges);
  return edges;
}

}  // namespace gauntlet::gen::shapes
