#include "gen/values/geometry/figure.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "gen/read/reader.h"
#include "gen/sample/chooser.h"
#include "gen/values/geometry/clouds.h"
#include "gen/values/geometry/figures.h"

namespace gauntlet::gen {
namespace {

Spots spots_of(const std::vector<Int>& items) {
  Spots spots;
  spots.reserve(items.size() / 2);
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) spots.push_back({items[i], items[i + 1]});
  return spots;
}

// Moves some corners of a strictly convex polygon onto a side, where that has a point between its
// ends.
Spots with_straight_corners(Spots corners, Rng& rng) {
  for (std::size_t i = 1; corners.size() > 3 && i + 2 < corners.size(); i += 2) {
    const Spot way = corners[i + 1] - corners[i - 1];
    const Int parts = apply(Op::kGcd, way.x, way.y);
    if (parts < 2 || rng.one_in(2)) continue;
    const Int part = rng.between(1, parts - 1);
    corners[i] = corners[i - 1] + Spot{way.x / parts * part, way.y / parts * part};
  }
  return corners;
}

}  // namespace

std::optional<Figure::Fault> Figure::fault_in_polygon(const Spots& corners) const {
  const std::size_t count = corners.size();
  const bool clockwise = is_clockwise(corners);
  std::size_t troughs = 0;
  std::optional<std::size_t> dent;
  for (std::size_t i = 0; i < count; ++i) {
    const Spot before = corners[(i + count - 1) % count];
    const Spot after = corners[(i + 1) % count];
    const int way = turn(before, corners[i], after);
    if (way == 0 && (before < corners[i]) == (after < corners[i]))
      return Fault{i, fmt::format("turns straight back at corner {}", i + 1)};
    if (way == 0 && !collinear)
      return Fault{i, fmt::format("has corner {} on a line with its neighbours", i + 1)};
    if (way == (clockwise ? 1 : -1) && !dent) dent = i;
    troughs += corners[i] < before && corners[i] < after ? 1 : 0;
  }
  // One that turns one way, and goes round once, cannot meet itself.
  if (const std::optional<Two> sides =
          !dent && troughs == 1 ? std::nullopt : find_crossing(corners)) {
    const auto [first, second] = std::minmax(sides->first, sides->second);
    return Fault{second, fmt::format("is not simple: the sides from corners {} and {} meet",
                                     first + 1, second + 1)};
  }
  if (convex && dent) return Fault{*dent, fmt::format("is not convex at corner {}", *dent + 1)};
  if (order == Order::kAny || clockwise == (order == Order::kClockwise)) return std::nullopt;
  return Fault{0, clockwise ? "runs clockwise, but must run counter-clockwise"
                            : "runs counter-clockwise, but must run clockwise"};
}

std::optional<Figure::Fault> Figure::fault_in(const Spots& spots) const {
  if (const std::optional<Two> equal = apart ? find_equal(spots) : std::nullopt) {
    return Fault{equal->second, fmt::format("has the same point as number {} and {}",
                                            equal->first + 1, equal->second + 1)};
  }
  if (is_polygon) return fault_in_polygon(spots);
  for (std::size_t i = 2; i < spots.size() && !collinear; ++i) {
    if (const std::optional<Two> two = find_in_line(spots[i], std::span(spots).first(i))) {
      return Fault{i, fmt::format("has points {}, {} and {} on one line", two->first + 1,
                                  two->second + 1, i + 1)};
    }
  }
  return std::nullopt;
}

std::optional<Spots> Figure::drawn(Chooser& chooser, const Value* old, const Frame& frame) const {
  const auto count = static_cast<std::size_t>(chooser[extents[0]]);
  const auto is_plain = [&](VarId id) { return chooser.pick(id) == Pick::kUniform; };
  const CloudShape* shape = shapes::find_shape(cloud_shapes(), chooser.shape(variable));
  const bool is_random = shape == cloud_shapes().data() ||
                         (shape == nullptr && std::ranges::all_of(elements, is_plain));
  if (old == nullptr && count > 0 && chooser.fill() == Fill::kRandom &&
      (shape != nullptr || (convex && is_random))) {
    const auto part = [&](VarId id, Interval all) {
      return chooser.preferred(id, ValueSet(all)).bounds();
    };
    const Frame wanted = {part(elements[0], frame.x), part(elements[1], frame.y)};
    Spots spots = (convex && is_random ? convex_cloud : shape->make)(count, wanted, chooser.rng());
    if (!is_polygon) chooser.rng().shuffle(spots);
    return spots;
  }
  std::vector<Int> items = old != nullptr ? old->items : std::vector<Int>();
  items.resize(2 * count, kFresh);
  if (!chooser.resolve(elements, items)) return std::nullopt;
  return spots_of(items);
}

std::optional<Spots> Figure::mended(Spots spots, const Frame& frame, Rng& rng) const {
  if (!is_polygon && !collinear) return made_never_in_line(std::move(spots), frame, rng);
  if (!is_polygon) return apart ? made_distinct(std::move(spots), frame, rng) : spots;
  if (!fault_in(spots)) return spots;
  std::optional<Spots> corners = convex ? made_convex(spots, frame, rng)
                                        : made_simple(std::move(spots), collinear, frame, rng);
  if (!corners) return std::nullopt;
  if (convex && collinear && rng.one_in(2))
    corners = with_straight_corners(std::move(*corners), rng);
  const bool clockwise = order == Order::kAny ? rng.one_in(2) : order == Order::kClockwise;
  if (is_clockwise(*corners) != clockwise) std::ranges::reverse(*corners);
  return corners;
}

bool Figure::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  constexpr std::uint64_t kWorkForEach = 16;
  chooser.check_held(variable, chooser[extents[0]]);
  const Frame frame = {chooser.allowed(elements[0]).bounds(),
                       chooser.allowed(elements[1]).bounds()};
  std::vector<Int> items;
  if (chooser[extents[0]] > 0) {
    if (is_empty(frame.x) || is_empty(frame.y))
      return chooser.dead_end({elements[is_empty(frame.x) ? 0 : 1]});
    chooser.work += kWorkForEach * static_cast<std::uint64_t>(chooser[extents[0]]);
    std::optional<Spots> spots = drawn(chooser, old, frame);
    if (!spots) return false;
    spots = mended(std::move(*spots), frame, chooser.rng());
    if (!spots) return chooser.dead_end({variable, nullptr, "has no room for that many points"});
    if (old == nullptr && is_polygon && chooser.fill() == Fill::kRandom) {
      std::rotate(spots->begin(), spots->begin() + chooser.rng().below(spots->size()),
                  spots->end());
      if (order == Order::kAny && chooser.rng().one_in(2)) std::ranges::reverse(*spots);
    }
    for (const Spot spot : *spots) items.insert(items.end(), {spot.x, spot.y});
  }
  if (!chooser.keep(elements, items)) return false;
  sink.open({elements, 2}, 0);
  sink.items(items);
  return true;
}

bool Figure::read(Reader& reader) const {
  reader.open(variable, {elements, 2}, 0);
  for (const VarId id : elements) reader.record().forget(id);
  const std::uint64_t first_line = reader.place().line;
  Spots spots;
  for (Int line = 0; line < reader[extents[0]]; ++line) {
    Spot spot;
    if (!reader.element(elements[0], spot.x) || !reader.element(elements[1], spot.y) ||
        !reader.end_line())
      return false;
    if (apart) spots.push_back(spot);
  }
  const std::optional<Fault> fault = fault_in(spots);
  return !fault || reader.fail({.line = first_line + fault->line}, [&] {
    return reader.grammar()[variable].name + " " + fault->message;
  });
}

void Figure::mutate(Value& value, Rng& rng) const {
  std::vector<Int>& items = value.items;
  if (items.size() < 2) return;
  const std::size_t count = items.size() / 2;
  const std::size_t own = 2 * rng.below(count);
  const std::size_t a = is_polygon ? (own + 2) % items.size() : 2 * rng.below(count);
  const std::size_t b = is_polygon ? (own + items.size() - 2) % items.size() : 2 * rng.below(count);
  const std::size_t axis = rng.below(2);
  const std::uint64_t way = rng.below(8);
  if (way == 0) {
    std::rotate(items.begin(), items.begin() + own, items.end());
  } else if (way == 1) {
    items[own + axis] = items[a + axis];
  } else if (way == 2) {
    // On the line between two others, or just beside it.
    for (const std::size_t i : {0, 1})
      items[own + i] = saturated(items[a + i] / 2 + items[b + i] / 2);
    items[own + axis] += rng.between(-1, 1);
  } else if (way == 3) {
    const Int shift = rng.between(-3, 3);
    for (std::size_t i = axis; i < items.size(); i += 2)
      items[i] = items[i] == kFresh ? kFresh : saturated(items[i] + shift);
  } else {
    items[own + axis] = nudged(items[own + axis], rng);
  }
}

void Figure::rearrange(Value& value, std::size_t /*axis*/, const Sources& sources,
                       bool /*merge*/) const {
  value.items = gathered(value.items, 2, sources);
}

}  // namespace gauntlet::gen
