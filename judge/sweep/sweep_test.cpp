#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "gen/random/rng.h"
#include "judge/shard/shard.h"
#include "judge/sweep/baseline.h"
#include "judge/sweep/drivers.h"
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
  Stopwatch stopwatch(milliseconds(200), true);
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

TEST(Stopwatch, ACachedTimeIsNoEvidenceOfASlowdown) {
  EXPECT_EQ(timed({900, 5}, [](int, int) { return 100; }), 100);
}

TEST(Stopwatch, ATimeBelowTheAlarmNeedsNoRun) {
  Stopwatch stopwatch(milliseconds(200), false);
  stopwatch.add(7, milliseconds(150), true);
  EXPECT_FALSE(stopwatch.next());
  stopwatch.add(9, milliseconds(250), true);
  EXPECT_EQ(stopwatch.next().value_or(Stopwatch::Run{}).test, 9U);
}

TEST(Driver, NamesItsProblemInACommentOrADefinition) {
  for (const char* text :
       {"#define PROBLEM \"a/b\"\n", "  #  define PROBLEM \\\n  \"a/b\" // c\n",
        "// verification-helper: PROBLEM a/b", "# competitive-verifier: PROBLEM a/b  \nimport x",
        "/* gauntlet: PROBLEM \"a/b\" */ int x;",
        "// #define PROBLEM \"old\"\n/*\n#define PROBLEM \"older\"\n*/\n#define PROBLEM \"a/b\"",
        "#define PROBLEM_SIZE \"9\"\n#define PROBLEM \"a/b\"\n// verify-helper: PROBLEM a/b",
        "#ifdef __clang__\n#define IGNORE\n#endif\n#define PROBLEM \"a/b\"\n#define "
        "IGNORE_IF_GCC"}) {
    const DriverNotes notes = read_driver_notes(text);
    EXPECT_EQ(notes.problems, std::vector<std::string>{"a/b"}) << text;
    EXPECT_FALSE(notes.ignore) << text;
  }
  EXPECT_EQ(read_driver_notes("#define PROBLEM \"https://a/b\"").problems.at(0), "https://a/b");
  EXPECT_TRUE(read_driver_notes("#ifndef A\n#endif\n#define IGNORE\n").ignore);
  EXPECT_TRUE(read_driver_notes("// verification-helper: IGNORE\n").ignore);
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
