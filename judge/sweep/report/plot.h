#pragma once

#include <span>
#include <string>
#include <string_view>

#include "judge/sweep/growth.h"

namespace gauntlet::judge::sweeps {

// The CSS colour of a plot's curve number `index`.
std::string curve_colour(std::size_t index);

// The content of an SVG picture of 560 by 300: one measure of the curves against their size, both
// on logarithmic axes. It holds only numbers and `unit`, none of a user's text.
std::string draw_plot(std::span<const Curve> curves, std::vector<Measurement> Curve::*measure,
                      std::string_view unit);

}  // namespace gauntlet::judge::sweeps
