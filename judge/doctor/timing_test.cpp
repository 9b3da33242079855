#include "judge/doctor/timing.h"

#include <gtest/gtest.h>

namespace gauntlet::judge {
namespace {

Diagnosis diagnose_milliseconds(std::initializer_list<int> values) {
  std::vector<Duration> times;
  for (const int value : values) times.emplace_back(std::chrono::milliseconds(value));
  return diagnose_timing(times);
}

TEST(DoctorTiming, OneOutlierIsNoGapButAWideSpreadIs) {
  const Diagnosis steady = diagnose_milliseconds({50, 51, 90, 50, 50, 49, 50, 50, 49, 50});
  EXPECT_EQ(steady.state, Diagnosis::State::kWorks);
  EXPECT_EQ(steady.finding, "10 equal runs of 50 ms differ by 4%");
  const Diagnosis noisy = diagnose_milliseconds({50, 70, 90, 50, 80, 49, 50, 60, 49, 50});
  EXPECT_EQ(noisy.state, Diagnosis::State::kGap);
  EXPECT_NE(noisy.fix, "");
}

}  // namespace
}  // namespace gauntlet::judge
