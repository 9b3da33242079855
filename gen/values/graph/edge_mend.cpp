#include <utility>

#include "gen/values/graph/edge_list.h"

namespace gauntlet::gen {

bool EdgeList::mend(Edges& edges, Vertex vertices, std::size_t count, Rng& rng) const {
  constexpr std::size_t kDrawsForEach = 8;
  Sources lines;
  for (std::size_t i = 0; i < edges.ends.size(); ++i) {
    if (edges.ends[i].from < vertices && edges.ends[i].to < vertices) lines.push_back(i);
  }
  edges = select(edges, lines);
  const bool by_places = rules.directed && rules.acyclic && !rules.forest && !rules.ordered;
  const std::vector<Vertex> places =
      by_places ? topological_places(vertices, edges.ends) : std::vector<Vertex>();

  // Those that join two components come first in line for the places that there are.
  EdgeChecker checker(rules, vertices, count);
  std::vector<bool> joins;
  lines.clear();
  const auto offer = [&](std::size_t line) {
    Edge& edge = edges.ends[line];
    if (by_places ? places[edge.from] > places[edge.to] : rules.ordered && edge.from > edge.to) {
      std::swap(edge.from, edge.to);
    }
    const Vertex components = checker.components();
    if (checker.add(edge) != nullptr) return false;
    lines.push_back(line);
    joins.push_back(rules.connected && checker.components() < components);
    return true;
  };
  const auto offer_new = [&](Edge edge) {
    edges.ends.push_back(edge);
    if (!offer(edges.ends.size() - 1)) edges.ends.pop_back();
  };
  for (std::size_t line = 0; line < edges.ends.size(); ++line) offer(line);
  for (Vertex vertex = 1; rules.connected && vertex < vertices; ++vertex) {
    if (!checker.are_joined(0, vertex)) offer_new({static_cast<Vertex>(rng.below(vertex)), vertex});
  }
  for (std::size_t i = 0; i < kDrawsForEach * count && lines.size() < count && vertices > 0; ++i) {
    const auto from = static_cast<Vertex>(rng.below(vertices));
    offer_new({from, static_cast<Vertex>(rng.below(vertices))});
  }
  const std::size_t pairs = std::min(std::size_t{vertices} * vertices, kDrawsForEach * (count + 1));
  for (std::size_t pair = 0; pair < pairs && lines.size() < count; ++pair) {
    offer_new({static_cast<Vertex>(pair / vertices), static_cast<Vertex>(pair % vertices)});
  }
  std::size_t surplus = lines.size() - std::min(lines.size(), count);
  for (std::size_t i = lines.size(); i-- > 0 && surplus > 0;) {
    if (joins[i]) continue;
    lines[i] = kNew;
    --surplus;
  }
  std::erase(lines, kNew);
  edges = select(edges, lines);
  if (rules.rooted || rules.strong) point_away_from_first(vertices, edges.ends);

  EdgeChecker last(rules, vertices, count);
  return edges.ends.size() == count &&
         std::ranges::none_of(edges.ends, [&](Edge edge) { return last.add(edge) != nullptr; }) &&
         last.finish() == nullptr;
}

}  // namespace gauntlet::gen
