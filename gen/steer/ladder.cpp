#include <array>

#include <fmt/core.h>

#include "gen/steer/styles.h"
#include "gen/steer/suite.h"

namespace gauntlet::gen {

std::vector<NamedSteering> ladder_tests(const Steerer& base) {
  // Most faults show on tiny inputs, and those cost next to nothing to run.
  constexpr std::array kScales = {1, 1,  2,  2,  2,  3,  3,  3,   4,   4,    5,    5,     6,    7,
                                  8, 10, 12, 16, 20, 30, 50, 100, 300, 1000, 3000, 10000, 30000};
  constexpr Int kAlwaysUpTo = 100;
  const Int largest = largest_extent(base.steering());
  std::vector<NamedSteering> tests;
  const auto add = [&](Int scale, bool styled) {
    Steering steering = base.steering();
    Rng rng(tests.size());
    if (styled) vary_styles(steering, rng);
    const bool limited = scale < largest;
    if (limited) steering.preferred = scaled_box(steering, scale, tests.size() % 2 * 100);
    for (VarId id = 0; id < base.grammar().size(); ++id) {
      const Variable& variable = base.grammar()[id];
      // With no size to vary, the values climb instead.
      if (largest == 1 && scale > 1 && tests.size() % 3 != 0 &&
          base.steering().styles[id] == Style{}) {
        steering.styles[id] = {.pick = scale < 10 ? Pick::kSmall : Pick::kAnySize,
                               .spread = static_cast<int>(3 * scale)};
      }
      // A size that is drawn from below its scale would only repeat a smaller test.
      if (variable.sizing && variable.loops.empty() && tests.size() % 4 != 1 &&
          (limited || !styled) && base.steering().styles[id].pick == Pick::kUniform) {
        steering.styles[id].pick = limited && scale < kAlwaysUpTo ? Pick::kMax : Pick::kLarge;
      }
    }
    tests.push_back({limited ? fmt::format("random-{}", scale) : "random", std::move(steering)});
  };
  for (const Int scale : kScales) {
    if (scale <= kAlwaysUpTo || largest == 1 || scale < largest) add(scale, tests.size() % 5 != 4);
  }
  add(largest, true);
  add(largest, false);
  return tests;
}

}  // namespace gauntlet::gen
