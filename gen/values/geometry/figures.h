#pragma once

#include <optional>

#include "gen/values/geometry/plane.h"

namespace gauntlet::gen {

// Each of these turns any spots within a frame into as many that keep a rule, and moves few where
// that will do. They give nothing only if the frame is too small.
std::optional<Spots> made_distinct(Spots spots, const Frame& frame, Rng& rng);
std::optional<Spots> made_never_in_line(Spots spots, const Frame& frame, Rng& rng);
// The corners of a strictly convex polygon, counter-clockwise.
std::optional<Spots> made_convex(const Spots& spots, const Frame& frame, Rng& rng);
// The corners of a simple polygon, either way round. Without `straight`, each corner turns.
std::optional<Spots> made_simple(Spots spots, bool straight, const Frame& frame, Rng& rng);

// The most spots, up to `most`, for which those are sure to succeed in a frame of this size.
Int room_never_in_line(Spot size);
Int room_for_convex(Spot size, Int most);

// The sides of a small strictly convex polygon that fits `size`, in no order: each of the cheapest
// directions both ways. They are fewer than `count` if no more fit, and one more if it is odd.
Spots least_sides(std::size_t count, Spot size);
// The corners that such sides lead to in the order of their directions, from the origin.
Spots joined_sides(Spots sides);

}  // namespace gauntlet::gen
