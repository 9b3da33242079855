#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "gen/random/rng.h"
#include "judge/shard/shard.h"
#include "judge/sweep/baseline.h"
#include "judge/sweep/growth.h"
#include "judge/sweep/stopwatch.h"

namespace gauntlet::judge::sweeps {
namespace {

using std::chrono::milliseconds;

TEST(Shard, EachItemHasOneOwnerAndSizesDifferByAtMostOne) {
  for (std::size_t count = 1; count <= 9; ++count) {
    for (std::size_t total = 0; total <= 150; ++total) {
      std::vector<int> owners(total);
      for (std::size_t index = 1; index <= count; ++index) {
        std::size_t size = 0;
        for (std::size_t i = 0; i < total; ++i) {
          if (Shard{index, count}.owns(i, total)) ++owners[i], ++size;
        }
        ASSERT_TRUE(size == total / count || size == total / count + 1) << total << "/" << count;
      }
      ASSERT_EQ(owners, std::vector<int>(total, 1));
    }
  }
}

TEST(Growth, TheExponentIsFoundDespiteStartUpAndNoise) {
  gen::Rng rng(1);
  for (const double exponent : {1.0, 1.5, 2.0, 3.0}) {
    for (const double start_up : {0.3, 15.0, 60.0}) {
      std::vector<Measurement> times;
      for (double n = 1000; n <= 64000; n *= 2) {
        const double noise = 1 + static_cast<double>(rng.below(60)) / 1000;
        times.push_back({n, (start_up + 900 * std::pow(n / 64000, exponent)) * noise});
      }
      EXPECT_NEAR(fit_exponent(times, 2).value_or(0), exponent, 0.12) << start_up;
    }
  }
}

TEST(Growth, NoiseAloneHasNoExponent) {
  EXPECT_FALSE(fit_exponent({{10, 0.4}, {100, 0.3}, {1000, 1.2}}, 2));
  EXPECT_FALSE(fit_exponent({{10, 1}, {100, 100}}, 2));
}

// The slowest test's time in ms, where a test's run number `run` takes `time(test, run)` ms.
std::int64_t timed(const std::vector<int>& cached, const std::function<int(int, int)>& time) {
  Stopwatch stopwatch(cached.size(), milliseconds(200));
  for (std::size_t test = 0; test < cached.size(); ++test) {
    stopwatch.add(test, milliseconds(cached[test]), true);
  }
  std::vector<int> runs(cached.size());
  while (const auto next = stopwatch.next()) {
    const int test = static_cast<int>(next->test);
    stopwatch.add(test, milliseconds(time(test, runs[test]++)), false);
  }
  return stopwatch.slowest().value_or(Stopwatch::Time{}).cpu / milliseconds(1);
}

TEST(Stopwatch, ACachedTimeIsNoEvidenceEitherWay) {
  EXPECT_EQ(timed({900, 5}, [](int, int) { return 100; }), 100);
  EXPECT_EQ(timed({100, 5}, [](int, int) { return 300; }), 300);
}

TEST(Stopwatch, OneQuickRunInEightRefutesASlowdown) {
  EXPECT_EQ(timed({100}, [](int, int run) { return run == 7 ? 100 : 300; }), 100);
}

TEST(Stopwatch, ANoisyTestDoesNotHideASlowOne) {
  EXPECT_EQ(timed({900, 210, 1}, [](int test, int) { return test == 1 ? 210 : 195; }), 210);
}

TEST(Record, AScoreThatHangsOnTheClockIsNotCompared) {
  const CellRecord steady{.verdict = Verdict::kTLE, .score = 30, .timeouts = true};
  CellRecord lower = steady;
  lower.score = 20;
  EXPECT_TRUE(score_changed(steady, lower, true));
  EXPECT_FALSE(score_changed(steady, lower, false));
  lower.near_limit = true;
  EXPECT_FALSE(score_changed(steady, lower, true));
}

CellRecord taking(int time) {
  return {.verdict = Verdict::kAC, .score = 100, .cpu = milliseconds(time)};
}

TEST(Baseline, OnlyATimeBeyondNoiseIsTakenIn) {
  const Baseline old{"here", {}, {{"a", taking(100)}}};
  for (const auto& [now, kept] : {std::pair(70, 100), {150, 100}, {300, 300}, {20, 20}}) {
    const SweepResults results{.slowdown = 2,
                               .cells = {{.name = "a", .machine = "here", .now = taking(now)}}};
    EXPECT_EQ(updated(old, results).cells["a"].cpu, milliseconds(kept));
  }
}

TEST(Baseline, TimesOfTwoMachinesNeverMix) {
  const Baseline old{"here", {}, {{"a", taking(100)}, {"skipped", taking(100)}}};
  SweepResults results{.complete = false,
                       .slowdown = 2,
                       .cells = {{.name = "a", .machine = "there", .now = taking(900)}}};
  EXPECT_EQ(format_baseline(updated(old, results)), format_baseline(old));
  results.complete = true;
  Baseline moved = updated(old, results);
  EXPECT_EQ(moved.machine, "there");
  EXPECT_EQ(moved.cells["a"].cpu, milliseconds(900));
  EXPECT_FALSE(moved.cells["skipped"].cpu);
}

}  // namespace
}  // namespace gauntlet::judge::sweeps
