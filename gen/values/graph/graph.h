#pragma once

#include <optional>

#include "gen/values/graph/edge_list.h"

namespace gauntlet::gen {

class Graph final : public EdgeList {
 public:
  std::string explain(const Prose& prose) const override;
  std::optional<Int> preferred_size(std::string_view shape, Int vertices) const override;
  // The rules to generate by, before edges are put in order.
  shapes::GraphRules drawing_rules() const;

 private:
  Edges make(Chooser& chooser, Vertex vertices, std::size_t count) const override;
};

}  // namespace gauntlet::gen
