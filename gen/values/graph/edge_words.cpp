// Trees and graphs as statements and exported validators give them.
#include <fmt/format.h>

#include "gen/grammar/prose.h"
#include "gen/values/graph/graph.h"
#include "gen/values/graph/tree.h"

namespace gauntlet::gen {

std::vector<ReaderCall::Named> EdgeList::named_weights() const {
  std::vector<ReaderCall::Named> weights;
  weights.reserve(elements.size());
  for (const VarId id : elements) weights.push_back({id});
  return weights;
}

ReaderCall EdgeList::reader_call() const {
  std::vector<std::string> names;
  for (const auto& [name, holds] : {std::pair{"directed", rules.directed},
                                    {"acyclic", rules.acyclic},
                                    {"connected", rules.connected},
                                    {"bipartite", rules.bipartite},
                                    {"loops", rules.loops},
                                    {"parallel", rules.parallel},
                                    {"rooted", rules.rooted},
                                    {"strong", rules.strong},
                                    {"forest", rules.forest},
                                    {"ordered", rules.ordered}}) {
    if (holds) names.emplace_back(name);
  }
  return {"read_edges", {{"weights", named_weights()}, {"first", first}, {"rules", names}}};
}

ReaderCall ParentList::reader_call() const {
  return {"read_parents",
          {{"weights", named_weights()}, {"first", first}, {"ordered", rules.ordered}}};
}

std::string EdgeList::explain_weights(const Prose& prose) const {
  std::vector<std::string> names;
  names.reserve(elements.size());
  for (const VarId id : elements)
    names.push_back(fmt::format("the {} {}", prose.noun(id), prose.name(id)));
  return names.empty() ? "" : ", followed by " + Prose::listed(names);
}

std::string EdgeList::explain_labels(const Prose& prose) const {
  const std::string& count = prose[extents[0]].domain.ranges[0].low.text;
  return fmt::format("The vertices are numbered from ${}$ to ${}$.", first,
                     prose.tex(first == 0 ? "(" + count + ") - 1" : count));
}

std::string EdgeList::explain_lines(const Prose& prose) const {
  return fmt::format("Each of the next {} contains an edge {}{}{}. {}",
                     prose.count(extents[1], "line"),
                     rules.directed ? "from $u$ to $v$" : "between $u$ and $v$",
                     !rules.ordered ? ""
                     : rules.loops  ? R"( with $u \le v$)"
                                    : " with $u < v$",
                     explain_weights(prose), explain_labels(prose));
}

std::string Tree::explain(const Prose& prose) const {
  return fmt::format("{} The edges form a tree{}.", explain_lines(prose),
                     rules.directed ? ", and point away from the first vertex" : "");
}

std::string ParentList::explain(const Prose& prose) const {
  return fmt::format(
      "The next {} the parent of each vertex of a tree but the first, in order{}. {}{}",
      elements.empty() ? "line contains" : prose.count(extents[1], "line") + " contain",
      explain_weights(prose), explain_labels(prose),
      rules.ordered ? " A parent is less than its child." : "");
}

std::string Graph::explain(const Prose& prose) const {
  std::vector<std::string> facts;
  if (rules.connected) {
    facts.emplace_back(rules.strong     ? "is strongly connected"
                       : rules.rooted   ? "has a path from the first vertex to every other"
                       : rules.directed ? "is connected if directions are ignored"
                                        : "is connected");
  }
  if (rules.acyclic) facts.emplace_back("has no cycle");
  if (rules.bipartite) facts.emplace_back("is bipartite");
  if (!rules.acyclic && !rules.bipartite)
    facts.emplace_back(rules.loops ? "may have loops" : "has no loops");
  if (!rules.forest)
    facts.emplace_back(rules.parallel ? "may have repeated edges" : "has no repeated edges");
  return fmt::format("{} The graph {}.", explain_lines(prose), Prose::listed(facts));
}

}  // namespace gauntlet::gen
