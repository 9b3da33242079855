#pragma once

#include <optional>
#include <string>

#include "gen/grammar/compound.h"
#include "gen/grammar/kind.h"
#include "gen/tree/sink.h"
#include "gen/values/geometry/plane.h"

namespace gauntlet::gen {

extern const Kind kPolygonKind;
extern const Kind kPointsKind;

// A polygon or a set of points, as lines "x y". Its one extent counts them, and its elements are
// the two coordinates.
class Figure final : public Compound {
 public:
  enum class Order { kCounterClockwise, kClockwise, kAny };

  bool sample(Chooser& chooser, const Value* old, Sink& sink) const override;
  bool read(Reader& reader) const override;
  ReaderCall reader_call() const override;
  std::string explain(const Prose& prose) const override;
  void mutate(Value& value, Rng& rng) const override;
  std::size_t extent(const Value& value, std::size_t /*axis*/) const override {
    return value.items.size() / 2;
  }
  void rearrange(Value& value, std::size_t axis, const Sources& sources, bool merge) const override;
  VarId item_variable(std::size_t place) const override { return elements[place % 2]; }
  Int count_values(const Memory& memory) const override {
    return times(memory.values[extents[0]], 2);
  }

  bool is_polygon = false;
  bool convex = false;
  bool apart = true;      // no two points are the same
  bool collinear = true;  // three points, or three corners in a row, may lie on a line
  Order order = Order::kCounterClockwise;

 private:
  struct Fault {
    std::size_t line;
    std::string message;  // follows the figure's name
  };

  std::optional<Fault> fault_in(const Spots& spots) const;
  std::optional<Fault> fault_in_polygon(const Spots& corners) const;
  std::optional<Spots> drawn(Chooser& chooser, const Value* old, const Frame& frame) const;
  std::optional<Spots> mended(Spots spots, const Frame& frame, Rng& rng) const;
};

}  // namespace gauntlet::gen
