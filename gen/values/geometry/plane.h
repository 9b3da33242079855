#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "gen/expression/interval.h"

namespace gauntlet::gen {

// Up to this, no product of two differences overflows.
inline constexpr Int kMostCoordinate = 1'000'000'000'000'000'000;

struct Spot {
  Int x = 0;
  Int y = 0;

  auto operator<=>(const Spot&) const = default;
  Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
  Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
};
using Spots = std::vector<Spot>;

struct Frame {
  Interval x;
  Interval y;

  Spot size() const { return {x.high - x.low, y.high - y.low}; }
  Spot corner() const { return {x.low, y.low}; }
  Spot nearest(Spot spot) const { return {clamped(spot.x, x), clamped(spot.y, y)}; }
};

inline Int cross(Spot a, Spot b) { return a.x * b.y - a.y * b.x; }
// 1 if a, b, c turn left, -1 if right, 0 if they lie on a line.
inline int turn(Spot a, Spot b, Spot c) {
  const Int area = cross(b - a, c - a);
  return area > 0 ? 1 : area < 0 ? -1 : 0;
}
// Orders directions counter-clockwise, from just after straight down.
bool turns_earlier(Spot a, Spot b);

Frame frame_of(const Spots& spots);
// Counter-clockwise from the least spot, with no three corners on a line.
Spots convex_hull(Spots spots);

// Positions of some spots.
struct Two {
  std::size_t first;
  std::size_t second;
};
std::optional<Two> find_equal(const Spots& spots);
// Two of `others` on one line with a spot that is none of them.
std::optional<Two> find_in_line(Spot spot, std::span<const Spot> others);
// Two sides of a polygon with distinct corners that meet, other than at their common corner. Side i
// leads from corner i to the next.
std::optional<Two> find_crossing(const Spots& corners);
// Of a simple polygon.
bool is_clockwise(const Spots& corners);

}  // namespace gauntlet::gen
