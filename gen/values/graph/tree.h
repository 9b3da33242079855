#pragma once

#include "gen/values/graph/edge_list.h"

namespace gauntlet::gen {

class Tree : public EdgeList {
 public:
  void rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const override;
  std::string explain(const Prose& prose) const override;

 protected:
  Edges make(Chooser& chooser, Vertex vertices, std::size_t count) const override;
  std::vector<Vertex> heirs(const Edges& edges, const std::vector<bool>& kept) const override;
};

// A tree that gives only the parent of each vertex after the first: all on one line, or with
// weights each on its own.
class ParentList final : public Tree {
 public:
  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;

 private:
  Edges make(Chooser& chooser, Vertex vertices, std::size_t count) const override;
  Edges unpack(const Value& value) const override;
  void store(const Edges& edges, Value& value) const override;
  bool mend(Edges& edges, Vertex vertices, std::size_t count, Rng& rng) const override;
  Layout layout() const override { return {columns, elements.empty() ? 0 : columns.size()}; }
  // Line i is then the edge to vertex i+1.
  Edges by_child(Edges edges, Vertex vertices) const;
};

}  // namespace gauntlet::gen
