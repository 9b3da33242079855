#include "gen/values/graph/graph.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

// Two sides that are numbered separately make a graph a set of pairs.
void compile_two_sided(Compiler& compiler, const Node& named) {
  named.allow_keys({"graph", "from", "weight", "simple", "multi", "bipartite"});
  const std::vector<Node>& sizes = named.get("graph").items;
  const Int first = first_label(named);
  std::vector<Node> fields;
  for (const int side : {0, 1}) {
    const Node& size = sizes[side];
    fields.push_back(Node::scalar(
        fmt::format(fmt::runtime(first == 0 ? "0..({})-1" : "1..{}"), size.as_text()), size.at));
    fields.back().key = side == 0 ? "left" : "right";
    fields.back().key_at = size.at;
  }
  Node options = Node::map(named.at);
  if (flag(named, "simple", true) && !flag(named, "multi")) {
    options.set("distinct", {.kind = Node::Kind::kList,
                             .items = {Node::scalar(fields[0].key), Node::scalar(fields[1].key)}});
  }
  if (const Node* weight = named.find("weight")) {
    for (const Node& column :
         compiler.kinds().is_simple(*weight) ? std::vector<Node>(1, *weight) : weight->items) {
      fields.push_back(column);
    }
  }
  compiler.repeat(options, compiler.extent("the edges of " + named.key, sizes[2], false), {}, [&] {
    for (const Node& field : fields) compiler[compiler.scalar(field)].path.push_back(named.key);
    compiler.end_line();
  });
}

EdgeRules read_rules(const Node& named) {
  EdgeRules rules;
  const bool simple = flag(named, "simple", true);
  rules.directed = flag(named, "directed");
  rules.acyclic = flag(named, "acyclic");
  rules.bipartite = flag(named, "bipartite");
  rules.loops = flag(named, "loops", !simple);
  rules.parallel = flag(named, "multi", !simple);
  rules.forest = rules.acyclic && !rules.directed;
  if (const Node* connected = named.find("connected")) {
    const std::string& how = connected->as_choice({"true", "false", "strong", "rooted"});
    rules.connected = how != "false";
    rules.strong = how == "strong";
    rules.rooted = how == "rooted";
    if ((rules.strong || rules.rooted) && !rules.directed) {
      connected->fail(fmt::format("'{}' needs 'directed: true'", how));
    }
    if (rules.strong && (rules.acyclic || flag(named, "ordered"))) {
      connected->fail(
          "a strongly connected graph has cycles, so it is neither acyclic nor ordered");
    }
  }
  return rules;
}

// The most edges that n vertices can have.
std::string most_edges(const shapes::GraphRules& rules) {
  if (rules.acyclic && !rules.directed) return "max(n-1, 0)";
  const bool loops = rules.loops && !rules.acyclic && !rules.bipartite;
  if (rules.parallel) return fmt::format("(n >= {}) * 10^18", loops ? 1 : 2);
  return fmt::format("{} * {} + {} * n", rules.directed && !rules.acyclic ? 2 : 1,
                     rules.bipartite ? "(n*n/4)" : "(n*(n-1)/2)", loops ? 1 : 0);
}

}  // namespace

shapes::GraphRules Graph::drawing_rules() const {
  shapes::GraphRules drawing = rules;
  if (rules.ordered && rules.directed) {
    drawing.directed = drawing.acyclic = rules.rooted;
    drawing.loops = rules.loops && !rules.acyclic;
  }
  return drawing;
}

std::optional<Int> Graph::preferred_size(std::string_view shape, Int vertices) const {
  const auto* found = shapes::find_shape(shapes::graph_shapes(), shape);
  if (found == nullptr || found == shapes::graph_shapes().data()) return std::nullopt;
  return shapes::preferred_edges(*found, vertices, drawing_rules());
}

EdgeList::Edges Graph::make(Chooser& chooser, Vertex vertices, std::size_t count) const {
  shapes::GraphSpec spec{vertices, count, drawing_rules()};
  if (!shapes::edge_counts(vertices, spec.rules).contains(count) || count == 0) return {};
  if (!elements.empty()) spec.weights = chooser.allowed_elements(elements[0]).bounds();
  if (is_empty(spec.weights)) return {};
  const auto table = shapes::graph_shapes();
  const auto* shape = shapes::find_shape(table, chooser.shape(variable));
  shapes::Graph graph = (shape != nullptr ? *shape : table[0]).make(spec, chooser.rng());
  Edges edges{std::move(graph.edges), std::vector<Int>(count * elements.size(), kFresh)};
  for (std::size_t i = 0; i < graph.weights.size() && !elements.empty(); ++i) {
    edges.weights[i * elements.size()] = graph.weights[i];
  }
  if (!rules.ordered) return edges;
  if (spec.rules.directed) {
    const std::vector<Vertex> places = topological_places(vertices, edges.ends);
    for (Edge& edge : edges.ends) edge = {places[edge.from], places[edge.to]};
  }
  for (Edge& edge : edges.ends) {
    if (edge.from > edge.to) std::swap(edge.from, edge.to);
  }
  return edges;
}

namespace {

std::vector<std::string> graph_shape_names() { return shapes::shape_names(shapes::graph_shapes()); }

void compile_graph(Compiler& compiler, const Node& named) {
  const Node& size = named.get("graph");
  if (size.is_list() && size.items.size() == 3) return compile_two_sided(compiler, named);
  if (!size.is_list() || size.items.size() != 2) size.fail("expected two sizes: [VERTICES, EDGES]");
  const auto graph = std::make_shared<Graph>();
  graph->extents.push_back(compiler.extent("the vertices of " + named.key, size.items[0], false));
  graph->extents.push_back(compiler.extent("the edges of " + named.key, size.items[1], false));
  graph->rules = read_rules(named);
  graph->columns = {kNoVar, kNoVar};
  graph->declare(compiler, named);
  const auto need = [&](const std::string& formula, std::string_view reason) {
    graph->needs.push_back(compiler.formula(formula,
                                            {{"n", graph->extents[0]}, {"m", graph->extents[1]}},
                                            fmt::format("{} {}", named.key, reason), named.at));
  };
  shapes::GraphRules counting = graph->drawing_rules();
  if (graph->rules.ordered && graph->rules.rooted) counting.directed = counting.acyclic = false;
  need("m <= " + most_edges(counting), "has no more edges than its vertices allow");
  if (graph->rules.connected) {
    need(graph->rules.strong ? "m >= n - (n == 1)" : "m >= n - 1",
         "has enough edges to be connected");
  }
  compiler[graph->variable].shapes = graph_shape_names();
  compiler.add(graph);
}

constexpr auto kGraphOptions = std::to_array<Option>({
    {"graph",
     R"("type": "array", "items": {"type": ["string", "number"]}, "minItems": 2, "maxItems": 3)",
     "[vertices, edges], or [left, right, edges] for two sides."},
    kFromOption,
    kWeightOption,
    kOrderedOption,
    kDirectedOption,
    {"connected", R"("enum": [true, false, "strong", "rooted"])",
     "true ignores directions; strong and rooted follow them."},
    {"acyclic", Option::kFlag, "A DAG if directed, otherwise a forest."},
    {"simple", Option::kFlag, "false allows loops and repeated edges."},
    {"loops", Option::kFlag, "Allows an edge from a vertex to itself."},
    {"multi", Option::kFlag, "Allows repeated edges."},
    {"bipartite", Option::kFlag, "No odd cycle."},
});

}  // namespace

constexpr Kind kGraphKind(kGraphOptions, Kind::Takes::kLines, Kind::Size::kStated, compile_graph,
                          graph_shape_names, assets::read_graphs_py);

}  // namespace gauntlet::gen
