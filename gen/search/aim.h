#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gen/edit/space.h"

namespace gauntlet::gen {

// Two numbers that a program worked out from an input, and that are to become equal.
struct Sides {
  Int left = 0;
  Int right = 0;

  Int gap() const { return left - right; }
  bool operator==(const Sides&) const = default;
};

// Runs the program. Nothing if it no longer comes to that place.
using MeasureSides = std::function<std::optional<Sides>(const Input&)>;

// Looks for the value or length that the sides depend on, and solves for it in a few runs. `start`
// are the sides for `input`, and `moduli` the numbers that the program may reduce by. The result is
// the closest other input, if any reached that place.
std::optional<Input> aim(const InputSpace& space, const Input& input, Sides start,
                         const std::vector<Int>& moduli, const MeasureSides& measure, Rng& rng);

}  // namespace gauntlet::gen
