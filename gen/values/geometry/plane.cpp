#include "gen/values/geometry/plane.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace gauntlet::gen {
namespace {

std::vector<std::size_t> sorted_places(const Spots& spots) {
  std::vector<std::size_t> order(spots.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](std::size_t a, std::size_t b) { return spots[a] < spots[b]; });
  return order;
}

// Shamos and Hoey's sweep: two sides that meet are at some time neighbours on the sweeping line. It
// takes the corners by x and then by y, as if it leaned a little, so that no side is parallel to
// it.
class SideSweep {
 public:
  explicit SideSweep(const Spots& corners) : corners_(corners), places_(corners.size()) {}

  std::optional<Two> run() {
    const std::size_t count = corners_.size();
    for (const std::size_t corner : sorted_places(corners_)) {
      const std::array sides = {(corner + count - 1) % count, corner};
      for (const std::size_t side : sides) {
        if (ends(side).second != corners_[corner]) continue;
        const auto above = open_.erase(places_[side]);
        if (above != open_.begin() && above != open_.end() && meet(*std::prev(above), *above))
          return Two{*std::prev(above), *above};
      }
      for (const std::size_t side : sides) {
        if (ends(side).first != corners_[corner]) continue;
        const auto [place, is_new] = open_.insert(side);
        if (!is_new) return Two{*place, side};
        places_[side] = place;
        if (place != open_.begin() && meet(*std::prev(place), side))
          return Two{*std::prev(place), side};
        if (std::next(place) != open_.end() && meet(*std::next(place), side))
          return Two{*std::next(place), side};
      }
    }
    return std::nullopt;
  }

 private:
  struct Below {
    const SideSweep* sweep;

    bool operator()(std::size_t first, std::size_t second) const {
      const auto [a, b] = sweep->ends(first);
      const auto [c, d] = sweep->ends(second);
      const auto side_of = [](Spot p, Spot q, Spot start, Spot end) {
        return turn(p, q, start) != 0 ? turn(p, q, start) : turn(p, q, end);
      };
      return a <= c ? side_of(a, b, c, d) > 0 : side_of(c, d, a, b) < 0;
    }
  };

  std::pair<Spot, Spot> ends(std::size_t side) const {
    return std::minmax(corners_[side], corners_[side + 1 == corners_.size() ? 0 : side + 1]);
  }

  bool meet(std::size_t first, std::size_t second) const {
    const auto [a, b] = ends(first);
    const auto [c, d] = ends(second);
    if (turn(a, b, c) == 0 && turn(a, b, d) == 0) return std::max(a, c) < std::min(b, d);
    if (a == c || a == d || b == c || b == d) return false;
    return turn(a, b, c) != turn(a, b, d) && turn(c, d, a) != turn(c, d, b);
  }

  const Spots& corners_;
  std::set<std::size_t, Below> open_{Below{this}};
  std::vector<std::set<std::size_t, Below>::iterator> places_;
};

}  // namespace

bool turns_earlier(Spot a, Spot b) {
  const bool rightward = a > Spot{};
  return rightward != (b > Spot{}) ? rightward : cross(a, b) > 0;
}

Frame frame_of(const Spots& spots) {
  Frame frame{kNothing, kNothing};
  for (const Spot spot : spots)
    frame = {hull(frame.x, point(spot.x)), hull(frame.y, point(spot.y))};
  return frame;
}

Spots convex_hull(Spots spots) {
  std::sort(spots.begin(), spots.end());
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  if (spots.size() < 3) return spots;
  Spots corners;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = corners.size();
    for (const Spot spot : spots) {
      while (corners.size() >= start + 2 &&
             turn(corners[corners.size() - 2], corners.back(), spot) <= 0)
        corners.pop_back();
      corners.push_back(spot);
    }
    corners.pop_back();
    std::ranges::reverse(spots);
  }
  return corners;
}

std::optional<Two> find_equal(const Spots& spots) {
  const std::vector<std::size_t> order = sorted_places(spots);
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (spots[order[i - 1]] == spots[order[i]]) return Two{order[i - 1], order[i]};
  }
  return std::nullopt;
}

std::optional<Two> find_in_line(Spot spot, std::span<const Spot> others) {
  struct Ray {
    std::int64_t x;
    std::int64_t y;
    std::size_t place;
  };
  std::vector<Ray> rays;
  rays.reserve(others.size());
  for (const Spot other : others) {
    const Spot way = other > spot ? other - spot : spot - other;
    rays.push_back(
        {static_cast<std::int64_t>(way.x), static_cast<std::int64_t>(way.y), rays.size()});
  }
  const auto before = [](const Ray& a, const Ray& b) { return Int{a.x} * b.y > Int{a.y} * b.x; };
  std::stable_sort(rays.begin(), rays.end(), before);
  for (std::size_t i = 1; i < rays.size(); ++i) {
    if (!before(rays[i - 1], rays[i])) return Two{rays[i - 1].place, rays[i].place};
  }
  return std::nullopt;
}

std::optional<Two> find_crossing(const Spots& corners) { return SideSweep(corners).run(); }

bool is_clockwise(const Spots& corners) {
  const std::size_t count = corners.size();
  const auto least =
      static_cast<std::size_t>(std::min_element(corners.begin(), corners.end()) - corners.begin());
  return turn(corners[(least + count - 1) % count], corners[least], corners[(least + 1) % count]) <
         0;
}

}  // namespace gauntlet::gen
