#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gen/sets/int_set.h"
#include "gen/shapes/graphs.h"

namespace gauntlet::gen {

using Edge = shapes::Edge;
using Vertex = shapes::Vertex;

struct EdgeRules : shapes::GraphRules {
  bool forest = false;   // no cycle, even ignoring directions
  bool ordered = false;  // no edge goes from a higher vertex to a lower
};

// Checks a graph as its edges come, holding only what its rules need.
class EdgeChecker {
 public:
  EdgeChecker(const EdgeRules& rules, Vertex vertices, Int edges);

  // Takes the edge and returns null, or says what is wrong with it.
  const char* add(Edge edge);
  // What is wrong with the graph as a whole, or null.
  const char* finish();

  // These need a rule on connection or cycles.
  bool are_joined(Vertex a, Vertex b) { return find(a).root == find(b).root; }
  Vertex components() const { return components_; }

 private:
  struct Found {
    Vertex root;
    bool odd;  // whether the way there is
  };
  Found find(Vertex vertex);

  EdgeRules rules_;
  Vertex vertices_;
  Vertex components_;
  std::vector<std::uint32_t> links_;  // twice the parent, plus 1 if the step is odd
  std::vector<std::uint8_t> ranks_;
  std::optional<IntSet> pairs_;
  std::vector<Edge> edges_;
};

// The edges at each vertex, by their number.
class Incidence {
 public:
  Incidence(Vertex vertices, std::span<const Edge> edges);

  std::span<const std::uint32_t> at(Vertex vertex) const {
    return std::span(numbers_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> numbers_;
};

// A place for each vertex such that edges lead to later ones: all, unless they form a cycle.
std::vector<Vertex> topological_places(Vertex vertices, std::span<const Edge> edges);
// Turns as few edges as it can so that the first vertex reaches all that it is joined to.
void point_away_from_first(Vertex vertices, std::span<Edge> edges);

}  // namespace gauntlet::gen
