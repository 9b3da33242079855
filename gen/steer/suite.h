#pragma once

#include <string>
#include <vector>

#include "gen/steer/steerer.h"

namespace gauntlet::gen {

struct NamedSteering {
  std::string name;
  Steering steering;
};

// The tests of `auto: bounds`, within what `base` already says.
std::vector<NamedSteering> bounds_tests(const Steerer& base);
// Random tests in varied styles, from tiny to the largest.
std::vector<NamedSteering> ladder_tests(const Steerer& base);

}  // namespace gauntlet::gen
