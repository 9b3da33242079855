#include "gen/values/graph/edge_rules.h"

#include <deque>
#include <numeric>
#include <utility>

namespace gauntlet::gen {
namespace {

bool first_reaches_all(Vertex vertices, std::span<const Edge> edges, bool backwards) {
  const Incidence incidence(vertices, edges);
  std::vector<bool> seen(vertices);
  std::vector<Vertex> found = {0};
  seen[0] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const std::uint32_t number : incidence.at(found[i])) {
      const Vertex next = backwards ? edges[number].from : edges[number].to;
      if (!seen[next]) found.push_back(next);
      seen[next] = true;
    }
  }
  return found.size() == vertices;
}

}  // namespace

EdgeChecker::EdgeChecker(const EdgeRules& rules, Vertex vertices, Int edges)
    : rules_(rules), vertices_(vertices), components_(vertices) {
  if (rules.connected || rules.forest || rules.bipartite) {
    links_.resize(vertices);
    ranks_.resize(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) links_[vertex] = 2 * vertex;
  }
  if (!rules.parallel && !rules.forest)
    pairs_.emplace(Interval{0, Int{vertices} * vertices}, edges);
}

EdgeChecker::Found EdgeChecker::find(Vertex vertex) {
  std::uint32_t odd = 0;
  while (links_[vertex] / 2 != vertex) {
    links_[vertex] = links_[links_[vertex] / 2] ^ (links_[vertex] & 1);
    odd ^= links_[vertex] & 1;
    vertex = links_[vertex] / 2;
  }
  return {vertex, odd != 0};
}

const char* EdgeChecker::add(Edge edge) {
  if (edge.from == edge.to && (!rules_.loops || rules_.acyclic)) return "is a loop";
  if (rules_.ordered && edge.from > edge.to) return "must have its lower vertex first";
  Found a{};
  Found b{};
  if (!links_.empty()) {
    a = find(edge.from);
    b = find(edge.to);
    if (a.root == b.root && rules_.forest) return "closes a cycle";
    if (a.root == b.root && rules_.bipartite && a.odd == b.odd) return "closes an odd cycle";
  }
  const bool turn = !rules_.directed && edge.from > edge.to;
  const Int pair =
      turn ? Int{edge.to} * vertices_ + edge.from : Int{edge.from} * vertices_ + edge.to;
  if (pairs_ && !pairs_->insert(pair)) return "repeats an earlier one";
  if (a.root != b.root) {
    if (ranks_[a.root] > ranks_[b.root]) std::swap(a, b);
    links_[a.root] = 2 * b.root + (a.odd == b.odd ? 1 : 0);
    if (ranks_[a.root] == ranks_[b.root]) ++ranks_[b.root];
    --components_;
  }
  if (rules_.directed && (rules_.acyclic || rules_.rooted || rules_.strong)) edges_.push_back(edge);
  return nullptr;
}

const char* EdgeChecker::finish() {
  if (vertices_ == 0) return nullptr;
  if (rules_.connected && components_ > 1) return "is not connected";
  if (rules_.directed && rules_.acyclic && !rules_.forest) {
    const std::vector<Vertex> places = topological_places(vertices_, edges_);
    const auto goes_back = [&](Edge edge) { return places[edge.from] > places[edge.to]; };
    if (std::ranges::any_of(edges_, goes_back)) return "has a cycle";
  }
  if ((rules_.rooted || rules_.strong) && !first_reaches_all(vertices_, edges_, false)) {
    return "has a vertex that the first does not reach";
  }
  if (rules_.strong && !first_reaches_all(vertices_, edges_, true)) {
    return "has a vertex that does not reach the first";
  }
  return nullptr;
}

Incidence::Incidence(Vertex vertices, std::span<const Edge> edges)
    : starts_(vertices + 1), numbers_(2 * edges.size()) {
  for (const Edge edge : edges) {
    ++starts_[edge.from];
    ++starts_[edge.to];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t number = edges.size(); number-- > 0;) {
    numbers_[--starts_[edges[number].from]] = number;
    numbers_[--starts_[edges[number].to]] = number;
  }
}

std::vector<Vertex> topological_places(Vertex vertices, std::span<const Edge> edges) {
  const Incidence incidence(vertices, edges);
  std::vector<std::int64_t> waiting(vertices);  // negative once placed
  for (const Edge edge : edges) ++waiting[edge.to];
  std::vector<Vertex> order;
  const auto place = [&](Vertex vertex) {
    waiting[vertex] = -1;
    order.push_back(vertex);
  };
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    if (waiting[vertex] == 0) place(vertex);
  }
  std::vector<Vertex> places(vertices);
  Vertex stuck = 0;
  for (Vertex i = 0; i < vertices; ++i) {
    for (; i == order.size(); ++stuck) {
      if (waiting[stuck] > 0) place(stuck);
    }
    places[order[i]] = i;
    for (const std::uint32_t number : incidence.at(order[i])) {
      if (edges[number].from == order[i] && --waiting[edges[number].to] == 0)
        place(edges[number].to);
    }
  }
  return places;
}

void point_away_from_first(Vertex vertices, std::span<Edge> edges) {
  if (vertices == 0) return;
  const Incidence incidence(vertices, edges);
  std::vector<bool> seen(vertices);
  std::deque<std::uint32_t> queue;
  const auto visit = [&](Vertex vertex) {
    seen[vertex] = true;
    for (const std::uint32_t number : incidence.at(vertex)) {
      if (edges[number].from == vertex) {
        queue.push_front(number);
      } else {
        queue.push_back(number);
      }
    }
  };
  visit(0);
  while (!queue.empty()) {
    Edge& edge = edges[queue.front()];
    queue.pop_front();
    if (seen[edge.from] && seen[edge.to]) continue;
    if (!seen[edge.from]) std::swap(edge.from, edge.to);
    visit(edge.to);
  }
}

}  // namespace gauntlet::gen
