#pragma once

#include <optional>

#include "gen/values/edge_list.h"

namespace gauntlet::gen {

class Graph final : public EdgeList {
 public:
  // The number of edges at which a shape is at its best.
  std::optional<Int> preferred_edges(std::string_view shape, Int vertices) const;
  // The rules to generate by, before edges are put in order.
  shapes::GraphRules drawing_rules() const;

 private:
  Edges make(Chooser& chooser, Vertex vertices, std::size_t count) const override;
};

}  // namespace gauntlet::gen
