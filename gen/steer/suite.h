#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gen/steer/steerer.h"

namespace gauntlet::gen {

// How much a large test is worth its bytes, for a suite that cannot have all; the most first.
enum class Worth { kEssential, kKiller, kUseful, kSpare, kTrivial };

// Not among the tests of `auto: bounds`, which never change.
inline constexpr std::string_view kGadgetShape = "anti_dijkstra";

struct NamedSteering {
  std::string name;
  Steering steering;
  Worth worth = Worth::kSpare;
};

// The tests of `auto: bounds`, within what `base` already says.
std::vector<NamedSteering> bounds_tests(const Steerer& base);

}  // namespace gauntlet::gen
