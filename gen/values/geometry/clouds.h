#pragma once

#include <span>

#include "gen/values/geometry/plane.h"

namespace gauntlet::gen {

// So many spots in a frame, to be made into a point set or a polygon. They may coincide.
using CloudShape = shapes::Shape<Spots(std::size_t count, const Frame& frame, Rng& rng)>;

// random, circle, nearly_collinear, thin, spiral, border, lattice and parabola.
std::span<const CloudShape> cloud_shapes();

// The corners of a random convex polygon, some of which may not turn.
Spots convex_cloud(std::size_t count, const Frame& frame, Rng& rng);

}  // namespace gauntlet::gen
