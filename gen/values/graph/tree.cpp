#include "gen/values/graph/tree.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "gen/read/reader.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {

EdgeList::Edges Tree::make(Chooser& chooser, Vertex vertices, std::size_t /*count*/) const {
  const auto table = shapes::tree_shapes();
  const auto* shape = shapes::find_shape(table, chooser.shape(variable));
  const shapes::Parents parents =
      (shape != nullptr ? *shape : table[0]).make(vertices, chooser.rng());
  Edges edges;
  if (rules.directed && rules.ordered) {
    for (Vertex child = 1; child < vertices; ++child) edges.ends.push_back({parents[child], child});
    if (has_both_ends()) chooser.rng().shuffle(edges.ends);
    return edges;
  }
  edges.ends = shapes::scrambled_edges(parents, chooser.rng());
  if (rules.directed) point_away_from_first(vertices, edges.ends);
  for (Edge& edge : edges.ends) {
    if (rules.ordered && edge.from > edge.to) std::swap(edge.from, edge.to);
  }
  return edges;
}

// A deleted vertex hands its children to its parent, so that the others keep their order of
// descent.
std::vector<Vertex> Tree::heirs(const Edges& edges, const std::vector<bool>& kept) const {
  std::vector<Vertex> heir(kept.size(), kNowhere);
  const auto root = static_cast<Vertex>(std::find(kept.begin(), kept.end(), true) - kept.begin());
  if (root == kept.size()) return heir;
  const Incidence incidence(kept.size(), edges.ends);
  std::vector<Vertex> queue = {heir[root] = root};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::uint32_t number : incidence.at(queue[i])) {
      const Vertex child = edges.ends[number].from ^ edges.ends[number].to ^ queue[i];
      if (heir[child] != kNowhere) continue;
      heir[child] = kept[child] ? child : heir[queue[i]];
      queue.push_back(child);
    }
  }
  return heir;
}

// The edges follow from the vertices.
void Tree::rearrange(Value& value, std::size_t axis, const Sources& sources, bool /*merge*/) const {
  if (axis == 0) EdgeList::rearrange(value, axis, sources, true);
}

EdgeList::Edges ParentList::by_child(Edges edges, Vertex vertices) const {
  point_away_from_first(vertices, edges.ends);
  Sources lines(std::max<Vertex>(vertices, 1) - 1, kNew);
  for (std::size_t i = 0; i < edges.ends.size(); ++i) {
    if (edges.ends[i].to > 0) lines[edges.ends[i].to - 1] = i;
  }
  return select(edges, lines);
}

EdgeList::Edges ParentList::make(Chooser& chooser, Vertex vertices, std::size_t count) const {
  Edges edges = Tree::make(chooser, vertices, count);
  return rules.ordered ? edges : by_child(std::move(edges), vertices);
}

EdgeList::Edges ParentList::unpack(const Value& value) const {
  Edges edges;
  for (std::size_t at = 0; at + columns.size() <= value.items.size(); at += columns.size()) {
    const Int* line = &value.items[at];
    const Vertex child = label_to_vertex(first + 1 + edges.ends.size(), value.number);
    edges.ends.push_back({label_to_vertex(line[0], value.number), child});
    edges.weights.insert(edges.weights.end(), line + 1, line + columns.size());
  }
  return edges;
}

void ParentList::store(const Edges& edges, Value& value) const {
  EdgeList::store(by_child(edges, static_cast<Vertex>(value.number)), value);
}

bool ParentList::mend(Edges& edges, Vertex vertices, std::size_t count, Rng& rng) const {
  if (!rules.ordered) {
    if (!EdgeList::mend(edges, vertices, count, rng)) return false;
    edges = by_child(std::move(edges), vertices);
    return true;
  }
  edges.ends.resize(count, {kNowhere, kNowhere});
  edges.weights.resize(count * elements.size(), kFresh);
  for (Vertex child = 1; child < vertices; ++child) {
    Vertex& parent = edges.ends[child - 1].from;
    if (parent >= child) parent = static_cast<Vertex>(rng.below(child));
  }
  return true;
}

bool ParentList::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  if (!EdgeList::sample(chooser, old, sink)) return false;
  if (elements.empty()) sink.end_line();
  return true;
}

bool ParentList::read(Reader& reader) const {
  const Vertex vertices = begin_reading(reader);
  EdgeChecker checker({.forest = true}, rules.ordered ? 0 : vertices, 0);
  for (Vertex child = 1; child < vertices; ++child) {
    Int parent = 0;
    if (!reader.vertex(variable, {first, first + (rules.ordered ? child : vertices) - 1}, parent)) {
      return false;
    }
    if (!rules.ordered && checker.add({static_cast<Vertex>(parent - first), child}) != nullptr) {
      return reader.fail([&] {
        return fmt::format("the parent {} of vertex {} closes a cycle in {}", parent, first + child,
                           reader.grammar()[variable].name);
      });
    }
    if (!elements.empty() && !(read_weights(reader) && reader.end_line())) return false;
  }
  return !elements.empty() || reader.end_line();
}

namespace {

std::vector<std::string> tree_shape_names() { return shapes::shape_names(shapes::tree_shapes()); }

void compile_tree(Compiler& compiler, const Node& named) {
  const Node* format = named.find("format");
  const bool parents = format != nullptr && format->as_choice({"edges", "parents"}) == "parents";
  const std::shared_ptr<Tree> tree =
      parents ? std::make_shared<ParentList>() : std::make_shared<Tree>();
  const Node& size = named.get("tree");
  const VarId vertices = compiler.extent("the vertices of " + named.key, size, false);
  const Expr edges = compiler.formula("n - 1", {{"n", vertices}}, size.text + "-1", size.at);
  tree->extents = {vertices, compiler.extent("the edges of " + named.key, Domain::exactly(edges))};
  tree->rules.connected = tree->rules.forest = true;
  tree->rules.directed = tree->rules.rooted = parents || flag(named, "directed");
  tree->rules.ordered = parents;
  tree->columns.assign(parents ? 1 : 2, kNoVar);
  tree->declare(compiler, named);
  compiler[tree->variable].shapes = tree_shape_names();
  compiler.add(tree);
}

constexpr auto kTreeOptions = std::to_array<Option>({
    {"tree", Option::kExpression, "The number of vertices."},
    kFromOption,
    kWeightOption,
    kOrderedOption,
    kDirectedOption,
    {"format", R"("enum": ["edges", "parents"])",
     "An edge on each line, or the parent of each vertex but the first."},
});

}  // namespace

constexpr Kind kTreeKind(kTreeOptions, Kind::Takes::kLines, Kind::Size::kStated, compile_tree,
                         tree_shape_names, assets::read_graphs_py);

}  // namespace gauntlet::gen
