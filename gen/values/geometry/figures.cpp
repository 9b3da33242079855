#include "gen/values/geometry/figures.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

#include "gen/analysis/primes.h"

namespace gauntlet::gen {
namespace {

Spot moved_about(Spot spot, Int reach, const Frame& frame, Rng& rng) {
  const Interval x = overlap(frame.x, {spot.x - reach, spot.x + reach});
  const Interval y = overlap(frame.y, {spot.y - reach, spot.y + reach});
  spot.x = rng.between(x.low, x.high);
  spot.y = rng.between(y.low, y.high);
  return spot;
}

// Shifts spots into the frame, as near as can be to having this corner.
Spots placed(Spots spots, Spot corner, const Frame& frame) {
  const Frame own = frame_of(spots);
  const Frame corners = {{frame.x.low, frame.x.high - own.size().x},
                         {frame.y.low, frame.y.high - own.size().y}};
  const Spot shift = corners.nearest(corner) - own.corner();
  for (Spot& spot : spots) spot = spot + shift;
  return spots;
}

// The convex polygon whose sides are those of both, which has at least the corners of either.
Spots widened(Spots spots, Spots sides, const Frame& frame) {
  const Frame old = frame_of(spots);
  const Spot room = frame.size() - frame_of(joined_sides(sides)).size();
  for (Spot& spot : spots) {
    spot = spot - old.corner();
    if (old.size().x > room.x) spot.x = spot.x * room.x / old.size().x;
    if (old.size().y > room.y) spot.y = spot.y * room.y / old.size().y;
  }
  const Spots inner = convex_hull(std::move(spots));
  for (std::size_t i = 0; inner.size() > 1 && i < inner.size(); ++i)
    sides.push_back(inner[(i + 1) % inner.size()] - inner[i]);
  return placed(convex_hull(joined_sides(std::move(sides))), old.corner(), frame);
}

// Leaves out corners at random, but last those that reach furthest.
Spots thinned(const Spots& corners, std::size_t count, Rng& rng) {
  const Frame own = frame_of(corners);
  std::vector<std::size_t> order(corners.size());
  std::iota(order.begin(), order.end(), 0);
  rng.shuffle(order);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
    const Spot spot = corners[i];
    return spot.x == own.x.low || spot.x == own.x.high || spot.y == own.y.low ||
           spot.y == own.y.high;
  });
  order.resize(count);
  std::ranges::sort(order);
  Spots kept;
  kept.reserve(count);
  for (const std::size_t i : order) kept.push_back(corners[i]);
  return kept;
}

// From the least spot to the greatest below the line between them, and back above it.
void join_in_two_chains(Spots& spots) {
  std::sort(spots.begin(), spots.end());
  const Spot first = spots.front();
  const Spot last = spots.back();
  const int least =
      std::ranges::any_of(spots, [&](Spot spot) { return turn(first, last, spot) > 0; }) ? 1 : 0;
  const auto back = std::stable_partition(spots.begin() + 1, spots.end(), [&](Spot spot) {
    return spot == last || turn(first, last, spot) < least;
  });
  std::reverse(back, spots.end());
}

// By their direction from the least spot.
void join_in_a_fan(Spots& spots) {
  std::iter_swap(spots.begin(), std::min_element(spots.begin(), spots.end()));
  const Spot hub = spots.front();
  std::sort(spots.begin() + 1, spots.end(),
            [&](Spot a, Spot b) { return turn(hub, a, b) != 0 ? turn(hub, a, b) > 0 : a < b; });
  auto last_ray = spots.end() - 1;
  while (turn(hub, *(last_ray - 1), spots.back()) == 0) --last_ray;
  std::reverse(last_ray, spots.end());
}

// Turning round the stretch between two sides that cross makes the polygon shorter, and so comes to
// an end. It keeps most of an edited polygon, and gives a fresh one any form.
void untangle(Spots& spots, Rng& rng) {
  constexpr std::size_t kMostSwept = 20'000;
  const std::size_t count = spots.size();
  for (std::size_t left = std::min(4 * count, kMostSwept / count) + 1; left > 0; --left) {
    const std::optional<Two> sides = find_crossing(spots);
    if (!sides) return;
    const auto [first, second] = std::minmax(sides->first, sides->second);
    std::reverse(spots.begin() + first + 1, spots.begin() + second + 1);
  }
  if (rng.one_in(3)) return join_in_a_fan(spots);
  const bool upright = rng.one_in(2);
  for (Spot& spot : spots) spot = upright ? Spot{spot.y, spot.x} : spot;
  join_in_two_chains(spots);
  for (Spot& spot : spots) spot = upright ? Spot{spot.y, spot.x} : spot;
}

}  // namespace

Spots least_sides(std::size_t count, Spot size) {
  // For each rise, the least run not yet taken; all in the order of what they use of the frame.
  const auto dearer = [&](Spot a, Spot b) {
    return std::pair(a.x * size.y + a.y * size.x, a) > std::pair(b.x * size.y + b.y * size.x, b);
  };
  std::priority_queue<Spot, Spots, decltype(dearer)> next(dearer);
  next.push({1, 0});
  next.push({0, 1});
  Spots sides;
  for (Spot used; sides.size() < count && size.x > 0 && size.y > 0;) {
    const Spot way = next.top();
    next.pop();
    if (way.y > 0) next.push({way.x + 1, way.y});
    if (way.x == 0) next.push({0, way.y + 1});
    if (std::gcd(static_cast<std::int64_t>(way.x), static_cast<std::int64_t>(way.y)) != 1) continue;
    for (const Spot side : {way, Spot{-way.x, way.y}}) {
      used = used + way;
      if (used.x > size.x || used.y > size.y) return sides;
      sides.insert(sides.end(), {side, Spot{} - side});
      if (way.x == 0 || way.y == 0 || sides.size() >= count) break;
    }
  }
  return sides;
}

Spots joined_sides(Spots sides) {
  std::ranges::stable_sort(sides, turns_earlier);
  std::partial_sum(sides.begin(), sides.end(), sides.begin());
  return sides;
}

Int room_for_convex(Spot size, Int most) {
  constexpr Int kMostCounted = 2'000'000;
  const Int side = std::min(size.x, size.y);
  if (times(side, side) >= power(most, 3)) return most;
  return std::min<Int>(
      most, least_sides(static_cast<std::size_t>(std::min(most, kMostCounted)), size).size());
}

std::optional<Spots> made_convex(const Spots& spots, const Frame& frame, Rng& rng) {
  const std::size_t count = spots.size();
  Spots corners = convex_hull(spots);
  for (std::size_t added = std::max<std::size_t>(count - corners.size(), 2); corners.size() < count;
       added *= 2) {
    Spots sides = least_sides(std::min(added, count), frame.size());
    if (sides.size() < std::min(added, count)) return std::nullopt;
    corners = widened(spots, std::move(sides), frame);
  }
  return corners.size() == count ? corners : thinned(corners, count, rng);
}

std::optional<Spots> made_distinct(Spots spots, const Frame& frame, Rng& rng) {
  if (times(size_of(frame.x), size_of(frame.y)) < Int{spots.size()}) return std::nullopt;
  if (!find_equal(spots)) return spots;
  std::set<Spot> taken;
  std::vector<Spot*> crowded;
  for (Spot& spot : spots) {
    if (!taken.insert(spot).second) crowded.push_back(&spot);
  }
  // Each looks about as far as the last one had to.
  Int reach = 1;
  for (Spot* spot : crowded) {
    const Spot home = *spot;
    for (reach = std::max<Int>(reach / 2, 1);; reach = std::min(2 * reach, 2 * kMostCoordinate)) {
      *spot = moved_about(home, reach, frame, rng);
      if (taken.insert(*spot).second) break;
    }
  }
  return spots;
}

Int room_never_in_line(Spot size) {
  const Int side = std::min(size.x, size.y) + 1;
  return side < 2 ? std::min<Int>(std::max(size.x, size.y) + 1, 2)
                  : std::max<Int>(prime_span({2, side}).high, 4);
}

std::optional<Spots> made_never_in_line(Spots spots, const Frame& frame, Rng& rng) {
  constexpr int kMostMoves = 24;
  const std::size_t count = spots.size();
  const Spot corner = frame_of(spots).corner();
  std::size_t done = 0;
  Int reach = 1;
  for (int moves = 0; done < count && moves < kMostMoves;) {
    const std::span<const Spot> before(spots.data(), done);
    if (std::ranges::count(before, spots[done]) == 0 && !find_in_line(spots[done], before)) {
      ++done;
      reach = moves == 1 ? std::max<Int>(reach / 2, 1) : reach;
      moves = 0;
      continue;
    }
    if (moves++ > 0) reach = std::min(4 * reach, 2 * kMostCoordinate);
    spots[done] = moved_about(spots[done], reach, frame, rng);
  }
  if (done == count) return spots;
  if (Int{count} > room_never_in_line(frame.size())) return std::nullopt;
  // A line meets a parabola modulo a prime only twice, as Erdős saw.
  const Int prime = prime_span({Int{count}, 2 * Int{count} + 2}).low;
  for (std::size_t i = 0; i < count; ++i) {
    spots[i] = count > 4             ? Spot{i, Int{i} * i % prime}
               : frame.size().x == 0 ? Spot{0, i}
                                     : Spot{i % 2, i / 2};
  }
  rng.shuffle(spots);
  return placed(std::move(spots), corner, frame);
}

std::optional<Spots> made_simple(Spots spots, bool straight, const Frame& frame, Rng& rng) {
  constexpr int kMostRounds = 24;
  const Spots given = spots;
  const std::size_t count = spots.size();
  for (int round = 0; round < kMostRounds; ++round) {
    std::optional<Spots> apart = made_distinct(std::move(spots), frame, rng);
    if (!apart) return std::nullopt;
    spots = std::move(*apart);
    const Int reach = Int{1} << round;
    if (std::ranges::all_of(spots,
                            [&](Spot spot) { return turn(spots[0], spots[1], spot) == 0; })) {
      spots[count / 2] = moved_about(spots[count / 2], reach, frame, rng);
      continue;
    }
    untangle(spots, rng);
    bool turns = true;
    for (std::size_t i = 0; i < count && !straight; ++i) {
      if (turn(spots[(i + count - 1) % count], spots[i], spots[(i + 1) % count]) != 0) continue;
      spots[i] = moved_about(spots[i], reach, frame, rng);
      turns = false;
    }
    if (turns) return spots;
  }
  return made_convex(given, frame, rng);
}

}  // namespace gauntlet::gen
