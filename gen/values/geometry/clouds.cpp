#include "gen/values/geometry/clouds.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gen/values/geometry/figures.h"

namespace gauntlet::gen {
namespace {

// Each spot from its number, as an offset from the frame's corner.
template <typename Offset>
Spots cloud_of(std::size_t count, const Frame& frame, const Offset& offset) {
  Spots spots;
  spots.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    spots.push_back(frame.nearest(frame.corner() + offset(Int{i})));
  return spots;
}

Spot quarter_turned(Spot spot, Int turns) {
  for (; turns > 0; --turns) spot = {-spot.y, spot.x};
  return spot;
}

Spots scattered(std::size_t count, const Frame& frame, Rng& rng) {
  return cloud_of(count, frame, [&](Int) {
    const Int x = rng.between(0, frame.size().x);
    return Spot{x, rng.between(0, frame.size().y)};
  });
}

// The rational points ((1 - t^2) / (1 + t^2), 2t / (1 + t^2)) need no floating point.
Spots on_circle(std::size_t count, const Frame& frame, Rng& rng) {
  constexpr Int kOne = Int{1} << 30;
  const Int radius = std::min(frame.size().x, frame.size().y) / 2;
  const Int start = rng.one_in(2) ? 0 : rng.between(0, kOne);
  return cloud_of(count, frame, [&](Int i) {
    const Int way = (start + i * 4 * kOne / count) % (4 * kOne);
    const Int t = way % kOne;
    const Int whole = kOne * kOne + t * t;
    const Spot spot = {radius * (kOne * kOne - t * t) / whole, radius * 2 * t * kOne / whole};
    return Spot{radius, radius} + quarter_turned(spot, way / kOne);
  });
}

// Within one of a line whose slope is nearly that of the diagonal.
Spots nearly_collinear(std::size_t count, const Frame& frame, Rng& rng) {
  const Int rise = frame.size().y - rng.between(0, frame.size().y / 16);
  return cloud_of(count, frame, [&](Int i) {
    const Int x = i < 2 ? i * frame.size().x : rng.between(0, frame.size().x);
    return Spot{x, x * rise / std::max<Int>(frame.size().x, 1) + rng.between(-1, 1)};
  });
}

// As long as the frame, and only a few units high.
Spots thin(std::size_t count, const Frame& frame, Rng& rng) {
  const bool upright = rng.one_in(2);
  Frame strip = frame;
  Interval& across = upright ? strip.x : strip.y;
  across.low = rng.between(across.low, std::max(across.low, across.high - 2));
  across.high = std::min(across.high, across.low + 2);
  return scattered(count, strip, rng);
}

// In along one wall of a winding corridor, a quarter turn at a time, and out along the other.
Spots spiral(std::size_t count, const Frame& frame, Rng& /*rng*/) {
  const Int radius = std::min(frame.size().x, frame.size().y) / 2;
  const Int inward = (Int{count} + 1) / 2;
  return cloud_of(count, frame, [&](Int i) {
    const Int quarter = i < inward ? i : Int{count} - 1 - i;
    const Int steps = inward + 3 - quarter - (i < inward ? 0 : 2);
    return Spot{radius, radius} + quarter_turned({radius * steps / (inward + 3), 0}, quarter % 4);
  });
}

// The frame's corners, and then places on its sides.
Spots on_border(std::size_t count, const Frame& frame, Rng& rng) {
  const Spot size = frame.size();
  return cloud_of(count, frame, [&](Int i) {
    Spot spot = {i % 4 == 1 || i % 4 == 2 ? size.x : 0, i % 4 > 1 ? size.y : 0};
    if (i >= 4 && i % 2 == 0) spot.x = rng.between(0, size.x);
    if (i >= 4 && i % 2 == 1) spot.y = rng.between(0, size.y);
    return spot;
  });
}

Spots lattice(std::size_t count, const Frame& frame, Rng& /*rng*/) {
  Int side = 2;
  while (side * side < Int{count}) ++side;
  const Int step = std::max<Int>(std::min(frame.size().x, frame.size().y) / (side - 1), 1);
  return cloud_of(count, frame, [&](Int i) { return Spot{i % side * step, i / side * step}; });
}

Spots on_parabola(std::size_t count, const Frame& frame, Rng& /*rng*/) {
  const Int last = std::max<Int>(Int{count} - 1, 1);
  return cloud_of(count, frame, [&](Int i) {
    return Spot{frame.size().x * i / last,
                frame.size().y * (2 * i - last) * (2 * i - last) / (last * last)};
  });
}

// The steps from the least of some random values up to the greatest, and back by the others.
std::vector<Int> there_and_back(std::size_t count, Int size, Rng& rng) {
  std::vector<Int> values(count);
  for (Int& value : values) value = rng.between(0, size);
  std::ranges::sort(values);
  std::array<Int, 2> reached = {values[0], values[0]};
  std::vector<Int> steps;
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const std::size_t way = rng.below(2);
    steps.push_back((values[i] - std::exchange(reached.at(way), values[i])) * (way == 0 ? 1 : -1));
  }
  steps.insert(steps.end(), {values.back() - reached[0], reached[1] - values.back()});
  return steps;
}

}  // namespace

std::span<const CloudShape> cloud_shapes() {
  static constexpr auto kShapes = std::to_array<CloudShape>({
      {"random", scattered},
      {"circle", on_circle},
      {"nearly_collinear", nearly_collinear},
      {"thin", thin},
      {"spiral", spiral},
      {"border", on_border},
      {"lattice", lattice},
      {"parabola", on_parabola},
  });
  return kShapes;
}

// Valtr's method.
Spots convex_cloud(std::size_t count, const Frame& frame, Rng& rng) {
  const std::vector<Int> runs = there_and_back(count, frame.size().x, rng);
  std::vector<Int> rises = there_and_back(count, frame.size().y, rng);
  rng.shuffle(rises);
  Spots sides;
  for (std::size_t i = 0; i < count; ++i) {
    if (runs[i] != 0 || rises[i] != 0) sides.push_back({runs[i], rises[i]});
  }
  Spots corners = joined_sides(std::move(sides));
  corners.resize(count);
  const Frame own = frame_of(corners);
  const Spot spare = frame.size() - own.size();
  Spot shift = frame.corner() - own.corner();
  shift.x += rng.between(0, spare.x);
  shift.y += rng.between(0, spare.y);
  for (Spot& corner : corners) corner = corner + shift;
  return corners;
}

}  // namespace gauntlet::gen
