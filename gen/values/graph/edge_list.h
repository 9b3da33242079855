#pragma once

#include "core/config/node.h"
#include "gen/grammar/compound.h"
#include "gen/grammar/kind.h"
#include "gen/tree/sink.h"
#include "gen/values/graph/edge_rules.h"

namespace gauntlet::gen {

extern const Kind kTreeKind;
extern const Kind kGraphKind;

inline constexpr Option kWeightOption = {"weight", Option::kValueOrTuple,
                                         "A value after each edge, or a map of several."};
inline constexpr Option kOrderedOption = {"ordered", Option::kFlag, "u < v in every edge."};
inline constexpr Option kDirectedOption = {"directed", Option::kFlag, "'u v' and 'v u' differ."};

// What trees and graphs have in common. Its extents are the vertices and the edges, its elements
// the weights. Its items are the lines "u v WEIGHT..." as printed, and Value::number counts the
// vertices.
class EdgeList : public Compound {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;

  void mutate(Value& value, Rng& rng) const override;
  std::size_t extent(const Value& value, std::size_t axis) const override;
  void rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const override;
  VarId item_variable(std::size_t place) const override { return columns[place % columns.size()]; }
  Int count_values(const Memory& memory) const override;

  // Takes `from`, `ordered` and `weight`, once the extents are declared.
  void declare(Compiler& compiler, const Node& named);

  EdgeRules rules;
  Int first = 1;               // the first vertex's label
  std::vector<VarId> columns;  // of a line: kNoVar for a vertex, then the weights

 protected:
  // Vertices from 0; kNowhere for one that an edit left open.
  struct Edges {
    std::vector<Edge> ends;
    std::vector<Int> weights;  // for each edge, one of each column
  };
  static constexpr Vertex kNowhere = UINT32_MAX;

  virtual Edges make(Chooser& chooser, Vertex vertices, std::size_t count) const = 0;
  virtual Edges unpack(const Value& value) const;
  virtual void store(const Edges& edges, Value& value) const {
    pack(edges, 0, edges.ends.size(), value.items);
  }
  // Keeps what it can of the edges, and adds what the rules and the count call for.
  virtual bool mend(Edges& edges, Vertex vertices, std::size_t count, Rng& rng) const;
  // For each vertex the kept one that takes over its edges, or kNowhere.
  virtual std::vector<Vertex> heirs(const Edges& edges, const std::vector<bool>& kept) const;
  virtual Layout layout() const { return {columns, columns.size()}; }

  bool has_both_ends() const { return columns.size() == elements.size() + 2; }
  void pack(const Edges& edges, std::size_t begin, std::size_t end, std::vector<Int>& items) const;
  Vertex label_to_vertex(Int label, Int vertices) const;
  Edges select(const Edges& edges, const Sources& sources) const;
  bool read_weights(Reader& reader) const;
  std::vector<ReaderCall::Named> named_weights() const;
  // Parts of explain(): ", followed by $w$", and sentences on the lines and on the vertices'
  // labels.
  std::string explain_weights(const Prose& prose) const;
  std::string explain_lines(const Prose& prose) const;
  std::string explain_labels(const Prose& prose) const;
  // Refuses a graph too large to check.
  Vertex begin_reading(Reader& reader) const;

 private:
  void shape_weights(Chooser& chooser, Edges& edges) const;
};

}  // namespace gauntlet::gen
