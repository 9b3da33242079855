#include <map>

#include <gtest/gtest.h>

#include "judge/hunt/ceiling.h"
#include "judge/hunt/lanes.h"

namespace gauntlet::judge {
namespace {

using std::chrono::milliseconds;

TEST(Ceiling, ALongInputRulesOutLongOnesWhateverTheirNumbers) {
  Ceiling ceiling;
  ceiling.solved({16, 10});
  ceiling.timed_out({40, 9});
  EXPECT_FALSE(ceiling.allows({30, 1}));
  EXPECT_TRUE(ceiling.allows({29, 10}));
}

TEST(Ceiling, ALargeNumberRulesOutOnlyLargeNumbers) {
  Ceiling ceiling;
  ceiling.solved({2, 3});
  ceiling.timed_out({2, longest_number("7 123456789\n")});
  EXPECT_FALSE(ceiling.allows({2, 18}));
  EXPECT_TRUE(ceiling.allows({1000, 8}));
}

TEST(Ceiling, AHangOnATinyInputDoesNotRuleOutEverything) {
  Ceiling ceiling;
  ceiling.timed_out({1, 1});
  EXPECT_TRUE(ceiling.allows({3, 1}));
}

TEST(Lanes, StartTinyAndGiveASlowLaneNoMoreThanItsShareOfTime) {
  Lanes lanes(1000, 0);
  EXPECT_EQ(lanes.current().scale, 1U);
  std::map<bool, Duration> time_by_slowness;
  for (int turn = 0; turn < 2000; ++turn) {
    const Lane lane = lanes.current();
    const bool slow = lane.scale == 1000;
    const Duration took = lane.batch * (slow ? milliseconds(900) : milliseconds(1));
    time_by_slowness[slow] += took;
    lanes.charge(lane.batch, took);
  }
  EXPECT_GT(time_by_slowness[true], Duration(0));
  EXPECT_LT(5 * time_by_slowness[true], time_by_slowness[false]);
}

}  // namespace
}  // namespace gauntlet::judge
