#include "gen/values/graph/edge_list.h"

#include <utility>

#include <fmt/core.h>

#include "gen/read/reader.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

// Leaves are cut off until one vertex is left. Each vertex keeps the XOR of its neighbours, which
// for a leaf is its only one. Unlike in union-find, no memory access here waits for the one before.
bool is_tree(Vertex vertices, std::span<const Edge> edges) {
  struct Neighbours {
    Vertex count = 0;
    Vertex mixed = 0;
  };
  std::vector<Neighbours> of(vertices);
  for (const Edge edge : edges) {
    ++of[edge.from].count;
    of[edge.from].mixed ^= edge.to;
    ++of[edge.to].count;
    of[edge.to].mixed ^= edge.from;
  }
  std::vector<Vertex> leaves(vertices + 1);
  std::size_t found = 0;
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    leaves[found] = vertex;
    found += of[vertex].count == 1 ? 1 : 0;
  }
  constexpr std::size_t kAhead = 16;
  std::size_t cut = 0;
  for (std::size_t i = 0; i < found; ++i) {
    if (i + 2 * kAhead < found) {
      __builtin_prefetch(&of[leaves[i + 2 * kAhead]]);
      __builtin_prefetch(&of[of[leaves[i + kAhead]].mixed]);
    }
    const Neighbours leaf = of[leaves[i]];
    if (leaf.count == 0) continue;
    Neighbours& next = of[leaf.mixed];
    next.mixed ^= leaves[i];
    leaves[found] = leaf.mixed;
    found += --next.count == 1 ? 1 : 0;
    ++cut;
  }
  return cut == edges.size() && cut + 1 == vertices;
}

}  // namespace

void EdgeList::declare(Compiler& compiler, const Node& named) {
  first = first_label(named);
  rules.ordered = flag(named, "ordered", rules.ordered);
  variable = compiler.declare(named.key, named.key_at, Role::kStructure);
  compiler.make_visible(variable);
  if (const Node* weight = named.find("weight")) {
    for (const Node& column :
         compiler.kinds().is_simple(*weight) ? std::vector<Node>(1, *weight) : weight->items) {
      const VarId id = compiler.declare(column.key, column.key_at, Role::kElement, {extents[1]});
      compiler[id].path.push_back(named.key);
      compiler.define(id, column);
      compiler[id].shapes = simple_shapes(compiler[id]);
      elements.push_back(id);
    }
  }
  columns.insert(columns.end(), elements.begin(), elements.end());
}

Int EdgeList::count_values(const Memory& memory) const {
  return times(memory.values[extents[1]], columns.size());
}

Vertex EdgeList::label_to_vertex(Int label, Int vertices) const {
  return label >= first && label < first + vertices ? static_cast<Vertex>(label - first) : kNowhere;
}

EdgeList::Edges EdgeList::unpack(const Value& value) const {
  Edges edges;
  for (std::size_t at = 0; at + columns.size() <= value.items.size(); at += columns.size()) {
    const Int* line = &value.items[at];
    edges.ends.push_back(
        {label_to_vertex(line[0], value.number), label_to_vertex(line[1], value.number)});
    edges.weights.insert(edges.weights.end(), line + 2, line + columns.size());
  }
  return edges;
}

void EdgeList::pack(const Edges& edges, std::size_t begin, std::size_t end,
                    std::vector<Int>& items) const {
  items.resize((end - begin) * columns.size());
  Int* item = items.data();
  for (std::size_t i = begin; i < end; ++i) {
    *item++ = first + edges.ends[i].from;
    if (has_both_ends()) *item++ = first + edges.ends[i].to;
    item = std::copy_n(edges.weights.data() + i * elements.size(), elements.size(), item);
  }
}

EdgeList::Edges EdgeList::select(const Edges& edges, const Sources& sources) const {
  Edges chosen{.weights = gathered(edges.weights, elements.size(), sources)};
  chosen.ends.reserve(sources.size());
  for (const std::size_t source : sources) {
    chosen.ends.push_back(source < edges.ends.size() ? edges.ends[source]
                                                     : Edge{kNowhere, kNowhere});
  }
  return chosen;
}

void EdgeList::shape_weights(Chooser& chooser, Edges& edges) const {
  edges.weights.resize(edges.ends.size() * elements.size(), kFresh);
  for (std::size_t column = 0; column < elements.size() && !edges.ends.empty(); ++column) {
    const VarId id = elements[column];
    if (chooser.shape(id).empty()) continue;
    const std::vector<Int> hints =
        chooser.shaped(id, edges.ends.size(), chooser.allowed_elements(id), false);
    for (std::size_t i = 0; i < hints.size(); ++i) {
      Int& weight = edges.weights[i * elements.size() + column];
      if (weight == kFresh) weight = hints[i];
    }
  }
}

bool EdgeList::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  constexpr std::size_t kLinesAtOnce = 512;
  chooser.check_held(variable, std::max(chooser[extents[0]], chooser[extents[1]]));
  const auto vertices = static_cast<Vertex>(chooser[extents[0]]);
  const auto count = static_cast<std::size_t>(chooser[extents[1]]);
  chooser.work += vertices + count;
  Edges edges = old != nullptr ? unpack(*old) : make(chooser, vertices, count);
  if (old == nullptr) shape_weights(chooser, edges);
  if (old != nullptr ? !mend(edges, vertices, count, chooser.rng()) : edges.ends.size() != count) {
    return chooser.dead_end({variable, nullptr, "cannot have that many edges"});
  }
  if (!chooser.resolve(elements, edges.weights) || !chooser.keep(elements, edges.weights))
    return false;
  sink.open(layout(), vertices);
  std::vector<Int> items;
  for (std::size_t begin = 0; begin < count; begin += kLinesAtOnce) {
    pack(edges, begin, std::min(count, begin + kLinesAtOnce), items);
    sink.items(items);
  }
  return true;
}

Vertex EdgeList::begin_reading(Reader& reader) const {
  const Int vertices = reader[extents[0]];
  if (vertices > kMostHeldValues) {
    const Variable& graph = reader.grammar()[variable];
    throw UserError(graph.at, fmt::format("{} has {} vertices, past the limit of {}", graph.name,
                                          vertices, kMostHeldValues));
  }
  reader.open(variable, layout(), vertices);
  for (const VarId id : elements) reader.record().forget(id);
  return static_cast<Vertex>(vertices);
}

bool EdgeList::read_weights(Reader& reader) const {
  Int weight = 0;
  return std::ranges::all_of(elements, [&](VarId id) { return reader.element(id, weight); });
}

bool EdgeList::read(Reader& reader) const {
  const Vertex vertices = begin_reading(reader);
  const std::string& name = reader.grammar()[variable].name;
  const Interval labels = {first, first + vertices - 1};
  const Scanner::Place start = reader.place();
  const Int count = reader[extents[1]];
  std::optional<EdgeChecker> checker;
  const auto check = [&](Edge edge, std::size_t line) {
    const char* fault = checker->add(edge);
    return fault == nullptr || reader.fail({.line = start.line + line}, [&] {
      return fmt::format("the edge {} {} of {} {}", first + edge.from, first + edge.to, name,
                         fault);
    });
  };
  // A plain tree is checked at once, and edge by edge only to say what is wrong with it.
  const bool at_once = rules.forest && rules.connected && !rules.directed && !rules.ordered;
  if (!at_once) checker.emplace(rules, vertices, count);
  std::vector<Edge> edges;
  for (std::size_t line = 0; Int{line} < count; ++line) {
    Int u = 0;
    Int v = 0;
    if (!reader.vertex(variable, labels, u) || !reader.vertex(variable, labels, v)) return false;
    const Edge edge = {static_cast<Vertex>(u - first), static_cast<Vertex>(v - first)};
    if (at_once) edges.push_back(edge);
    if ((!at_once && !check(edge, line)) || !read_weights(reader) || !reader.end_line())
      return false;
  }
  if (at_once && is_tree(vertices, edges)) return true;
  if (at_once) checker.emplace(rules, vertices, count);
  for (std::size_t line = 0; line < edges.size(); ++line) {
    if (!check(edges[line], line)) return false;
  }
  const char* fault = checker->finish();
  return fault == nullptr || reader.fail(start, [&] { return name + " " + fault; });
}

void EdgeList::mutate(Value& value, Rng& rng) const {
  if (value.items.empty()) return;
  const std::size_t place = rng.below(value.items.size());
  Int& item = value.items[place];
  const std::size_t line = place - place % columns.size();
  if (item_variable(place) != kNoVar) {
    item = nudged(item, rng);
  } else if (has_both_ends() && rng.one_in(4)) {
    std::swap(value.items[line], value.items[line + 1]);
  } else {
    item = first + rng.between(0, std::max<Int>(value.number - 1, 0));
  }
}

std::size_t EdgeList::extent(const Value& value, std::size_t axis) const {
  return axis == 0 ? static_cast<std::size_t>(value.number) : value.items.size() / columns.size();
}

std::vector<Vertex> EdgeList::heirs(const Edges& edges, const std::vector<bool>& kept) const {
  std::vector<Vertex> heir(kept.size(), kNowhere);
  std::vector<Vertex> queue;
  for (Vertex vertex = 0; vertex < kept.size(); ++vertex) {
    if (kept[vertex]) queue.push_back(heir[vertex] = vertex);
  }
  const Incidence incidence(kept.size(), edges.ends);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::uint32_t number : incidence.at(queue[i])) {
      const Vertex next = edges.ends[number].from ^ edges.ends[number].to ^ queue[i];
      if (heir[next] != kNowhere) continue;
      heir[next] = heir[queue[i]];
      queue.push_back(next);
    }
  }
  return heir;
}

void EdgeList::rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const {
  if (axis == 1) {
    value.items = gathered(value.items, columns.size(), sources);
    return;
  }
  const auto vertices = static_cast<std::size_t>(value.number);
  Edges edges = unpack(value);
  const auto keep_where = [&](const auto& wanted) {
    Sources lines;
    for (std::size_t i = 0; i < edges.ends.size(); ++i) {
      Edge& edge = edges.ends[i];
      if (edge.from != kNowhere && edge.to != kNowhere && wanted(edge)) lines.push_back(i);
    }
    edges = select(edges, lines);
  };
  keep_where([](Edge) { return true; });
  std::vector<Vertex> renamed(vertices, kNowhere);
  std::vector<bool> kept(vertices);
  for (std::size_t i = sources.size(); i-- > 0;) {
    if (sources[i] >= vertices) continue;
    renamed[sources[i]] = i;
    kept[sources[i]] = true;
  }
  if (merge || rules.forest) {
    const std::vector<Vertex> heir = heirs(edges, kept);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
      if (heir[vertex] != kNowhere) renamed[vertex] = renamed[heir[vertex]];
    }
  }
  EdgeChecker simple({{.directed = rules.directed, .loops = true, .parallel = rules.parallel}},
                     sources.size(), edges.ends.size());
  keep_where([&](Edge& edge) {
    const bool was_loop = edge.from == edge.to;
    edge = {renamed[edge.from], renamed[edge.to]};
    return edge.from != kNowhere && edge.to != kNowhere && (was_loop || edge.from != edge.to) &&
           simple.add(edge) == nullptr;
  });
  value.number = sources.size();
  store(edges, value);
}

}  // namespace gauntlet::gen
