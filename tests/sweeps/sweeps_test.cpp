#include "tests/sweeps/sweeps.h"

#include <atomic>
#include <thread>

#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/load/bundled.h"

namespace gauntlet::test {
namespace {

// Spins on test 3 until the program has used this much CPU time.
std::string burning(int milliseconds) {
  return sum_after("while (a == 3 && clock() < " + std::to_string(milliseconds) + "000) {}");
}

TEST_F(Sweeps, WithoutABaselineFoldersNameTheVerdicts) {
  const Ran ran = sweep();
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("no baseline baseline.json yet"));
  EXPECT_FALSE(exists("baseline.json"));
  write("submissions/wrong_answer/two.c", sum_after(""));
  EXPECT_THAT(findings(1), ElementsAre("unexpected: sum wrong_answer/two.c"));
}

TEST_F(Sweeps, APlantedWrongAnswerIsReportedAndNeverEntersTheBaseline) {
  make_baseline();
  const std::string baseline = read("baseline.json");
  write(kPlain, sum_after("b += a == 4;"));
  EXPECT_THAT(findings(1), ElementsAre("unexpected: sum accepted/plain.c"));
  const Ran ran = sweep({"--update-baseline"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("was AC, now gets WA on random/04"));
  EXPECT_EQ(read("baseline.json"), baseline);
}

TEST_F(Sweeps, ChangedVerdictsAndScoresAreReportedUntilAccepted) {
  configure("submissions: \"loose/*.c\"\n");
  write("loose/it's 학생.c", sum_after(""));
  write("loose/part.c", sum_after("b += a == 1;"));
  EXPECT_THAT(findings(1), ElementsAre("baseline: baseline.json", "failure: sum loose/part.c"));
  const Ran unasked = sweep({"--update-baseline"});
  EXPECT_EQ(unasked.status, 1);
  EXPECT_THAT(unasked.out, AllOf(HasSubstr("gets WA (random/01"), HasSubstr("--accept-failures")));
  EXPECT_THAT(read("baseline.json"), Not(HasSubstr("part.c")));
  make_baseline({"--accept-failures"});
  const std::string baseline = read("baseline.json");
  write("loose/it's 학생.c", sum_after("abort();"));
  write("loose/part.c", sum_after("b += a <= 2;"));
  EXPECT_THAT(findings(1),
              ElementsAre("verdict: sum loose/it's 학생.c", "score: sum loose/part.c"));
  const Ran changed = sweep({"--update-baseline"});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("scored 75, now 50: random/02 was AC, now WA (line 1"));
  EXPECT_EQ(read("baseline.json"), baseline);
  make_baseline({"--accept-failures"});
  EXPECT_THAT(findings(0), IsEmpty());
}

TEST_F(Sweeps, AChangedGeneratorIsReported) {
  make_baseline();
  edit("make.c", "% 1000", "% 999");
  EXPECT_THAT(findings(1), ElementsAre("inputs: sum"));
}

TEST_F(Sweeps, ChangedAnswersAreReported) {
  make_baseline();
  edit("reference.c", "%d\\n", "%d \\n");
  EXPECT_THAT(findings(1), ElementsAre("answers: sum"));
}

TEST_F(Sweeps, AThreefoldSlowdownIsReportedWhateverTheCacheHolds) {
  write(kPlain, burning(30));
  make_baseline();
  write(kPlain, burning(90));
  EXPECT_THAT(findings(1), ElementsAre("slowdown: sum accepted/plain.c"));
  EXPECT_THAT(sweep({"--repeats", "1"}).out, HasSubstr("now random/03 takes"));

  json baseline = json::parse(read("baseline.json"));
  baseline["machine"] = "another";
  write("baseline.json", baseline.dump());
  const Ran elsewhere = sweep();
  EXPECT_EQ(elsewhere.status, 0) << elsewhere;
  EXPECT_THAT(elsewhere.out, HasSubstr("were not compared"));
}

TEST_F(Sweeps, TwentyUnchangedSweepsOnABusyMachineRaiseNoAlarmAndKeepTheBaseline) {
  write(kPlain, burning(30));
  make_baseline();
  const std::string baseline = read("baseline.json");
  std::vector<std::jthread> load(std::min(std::thread::hardware_concurrency(), 8U));
  for (std::jthread& thread : load) {
    thread = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) continue;
    });
  }
  for (int round = 0; round < 20; ++round) {
    const Ran ran = sweep();
    ASSERT_EQ(ran.status, 0) << ran;
  }
  make_baseline();
  EXPECT_EQ(read("baseline.json"), baseline);
}

TEST_F(Sweeps, AVerdictThatVariesIsReported) {
  configure("repeats: 8\n");
  write(kPlain, sum_after("struct timespec t; clock_gettime(CLOCK_REALTIME, &t);"
                          "srand(t.tv_nsec); b += rand() % 2;"));
  EXPECT_THAT(findings(1), ElementsAre("varies: sum accepted/plain.c"));
}

TEST_F(Sweeps, AMissingCellIsARegressionAndANewOneIsNot) {
  make_baseline();
  write("submissions/accepted/more.c", sum_after(""));
  EXPECT_THAT(findings(0), ElementsAre("new: sum accepted/more.c"));
  fs::remove(path(kPlain));
  EXPECT_THAT(findings(1),
              ElementsAre("missing: sum accepted/plain.c", "new: sum accepted/more.c"));
  make_baseline();
  EXPECT_THAT(read("baseline.json"), AllOf(HasSubstr("more.c"), Not(HasSubstr("plain.c"))));
}

TEST_F(Sweeps, APartialRunNeverTruncatesTheBaseline) {
  configure("matrix: {seed: 1..2}\n");
  make_baseline();
  const std::string baseline = read("baseline.json");
  EXPECT_THAT(findings(0, {"--filter", "accepted seed=2", "--update-baseline"}), IsEmpty());
  EXPECT_THAT(findings(0, {"--seed", "2"}), IsEmpty());
  EXPECT_EQ(sweep({"--shard", "1/2", "--update-baseline"}).status, 2);
  EXPECT_EQ(sweep({"--time", "1s", "--update-baseline"}).status, 2);
  EXPECT_EQ(sweep({"--json", "baseline.json"}).status, 2);
  EXPECT_EQ(sweep({"--fail-fast", "--update-baseline"}).status, 0);
  EXPECT_EQ(read("baseline.json"), baseline);
}

TEST_F(Sweeps, AForeignOrNewerBaselineIsRefusedAndKept) {
  for (const auto& [text, why] : {std::pair(R"({"format": 2})", "format 2 is newer"),
                                  std::pair("<<<<<<< HEAD", "not a sweep's baseline")}) {
    write("baseline.json", text);
    const Ran ran = sweep({"--update-baseline"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(why));
    EXPECT_EQ(read("baseline.json"), text);
  }
}

TEST_F(Sweeps, AProgramMeantToTimeOutStopsAtItsFirstTimeout) {
  edit("sum.yaml", "2s", "100ms");
  write("submissions/time_limit_exceeded/spin.c", sum_after("for (;;) {}"));
  make_baseline();
  EXPECT_THAT(read("baseline.json"), HasSubstr(R"(spin.c": {"verdict": "TLE"})"));
}

TEST_F(Sweeps, OnlyAMissingLanguageIsSkippedAndOnlyWhereTheFileSaysSo) {
  write("submissions/accepted/other.hs", "main = return ()\n");
  EXPECT_EQ(report(1).at("findings").at(0).at("kind"), "skipped");
  configure("may_skip: [{submission: \"*.hs\"}]\n");
  EXPECT_THAT(findings(0), ElementsAre("skipped: sum accepted/other.hs"));
  EXPECT_EQ(sweep({"--filter", "*.hs"}).status, 3);
  configure("may_skip: [{problem: sum}]\nmatrix: {flags: -fsanitize=adress}\n");
  EXPECT_THAT(findings(3, {"--filter", "plain.c"}),
              ElementsAre("error: sum accepted/plain.c flags=-fsanitize=adress"));
  configure("matrix: {compiler: no-such-cc}\n");
  EXPECT_THAT(findings(3, {"--filter", "plain.c"}),
              ElementsAre("error: sum accepted/plain.c compiler=no-such-cc"));
}

TEST_F(Sweeps, ABrokenGeneratorCostsOnlyItsOwnProblem) {
  write_sweep_project(*this, "other");
  write("sweep.yaml", "problems: \"**/sum.yaml\"\n");
  write("other/make.c", "int main(void) { return 1; }\n");
  EXPECT_THAT(findings(2), ElementsAre("error: other/sum"));
  EXPECT_EQ(json::parse(read("out.json")).at("cells").back().at("verdict"), "WA");
}

TEST_F(Sweeps, EachAxisTakesEffect) {
  write(kPlain, sum_after("\n#if defined(BREAK) || defined(__clang__)\n++b;\n#endif\n"
                          "volatile int big = 2147483647; big += a;"
                          "while (a == 3 && clock() < 40000) {}"));
  configure(R"(include:
  - {submission: plain.c, flags: [-DBREAK, -O0, "-fsanitize=undefined", sanitize]}
  - {submission: plain.c, compiler: clang++}
  - {submission: plain.c, limits: {time: 20ms}}
)");
  const Ran ran = sweep({"--csv", "-"});
  EXPECT_EQ(ran.status, 1) << ran;
  for (const char* row : {"plain.c,AC", "flags=-DBREAK,WA", "flags=-O0,AC", "undefined,RE",
                          "flags=sanitize,RE", "compiler=clang++,WA", "time=20ms,TLE"}) {
    EXPECT_THAT(ran.out, HasSubstr(row));
  }
}

TEST_F(Sweeps, TheMatrixLeavesOutWhatDoesNotApplyAndObeysItsRules) {
  write("submissions/accepted/short.py", "print(sum(map(int, input().split())))\n");
  configure(R"(matrix:
  seed: [1, 10]
  flags: [default, [-O0, -g]]
exclude:
  - {submission: wrong_answer}
  - {seed: 10, flags: "-O0*"}
include:
  - {language: python, limits: {time: [1s, 3s]}}
)");
  EXPECT_THAT(cells(),
              ElementsAre("sum accepted/plain.c seed=1", "sum accepted/plain.c seed=1 flags=-O0 -g",
                          "sum accepted/short.py seed=1", "sum accepted/plain.c seed=10",
                          "sum accepted/short.py seed=10", "sum accepted/short.py seed=1 time=1s",
                          "sum accepted/short.py seed=1 time=3s"));
  EXPECT_EQ(cells({"--filter", "sum accepted/plain.c seed=1"}).size(), 1U);
  EXPECT_EQ(cells({"--filter", "*.c seed=1"}).size(), 2U);
  EXPECT_EQ(cells({"--filter", "time=*", "--filter", "seed=10"}).size(), 4U);
  EXPECT_EQ(sweep({"--filter", "seed=7"}).status, 2);
}

TEST_F(Sweeps, AMistakeIsNamedWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"matrix: {seeds: [1]}", "3:10: unknown key 'seeds'; did you mean 'seed'?"},
      {"matrix: {seed: []}", "3:16: 'seed' has no values"},
      {"matrix: {limits: [{time: 1}]}", "3:26: expected a time"},
      {"matrix: {constants: {MAX: [1, 2]}}", "3:22: there is no constant 'MAX'"},
      {"matrix: {size: {n: 1..8}}", "3:17: there is no variable 'n'"},
      {"matrix: {flags: [-fsanitize=address,undefined]}", "3:37: 'undefined' is not a flag"},
      {"matrix: {compiler: {pyton: pypy3}}", "3:21: there is no language 'pyton'; did you mean"},
      {"include: [{problem: sums}]", "3:11: this rule picks no submission"},
      {"submissions: \"none/*.c\"", "3:14: 'none/*.c' names no program"},
      {"matrix: {seed: 0..18446744073709551615}", "3:16: this axis has more than 100000"},
      {"matrix: {seed: 1..60000, flags: [-O1, -O2]}", "3:9: this matrix has more than 100000"},
      {"matrix: {seed: 1..60000}", " this sweep has more than 100000 cells"}};
  for (const auto& [text, message] : mistakes) {
    configure(text);
    const Ran ran = sweep();
    EXPECT_EQ(ran.status, 2) << text;
    EXPECT_THAT(ran.err, HasSubstr("sweep.yaml:" + message));
  }
}

TEST_F(Sweeps, ReportsTellOfARegressionAndKeepNamesAsText) {
  write("submissions/accepted/<b>|`x`.c", sum_after("++b;"));
  EXPECT_EQ(sweep({"--junit", "out.xml", "--markdown", "out.md", "--html", "out.html"}).status, 1);
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file(path("out.xml").c_str()));
  const pugi::xml_node suite = junit.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 4);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_TRUE(suite.find_child_by_attribute("name", "sum accepted/<b>|`x`.c").child("failure"));
  EXPECT_THAT(read("out.md"), AllOf(HasSubstr("3 cells: 1 regression"),
                                    HasSubstr("| `` sum accepted/<b>\\|`x`.c `` |")));
  EXPECT_THAT(read("out.html"), AllOf(HasSubstr("accepted/&lt;b&gt;|"), Not(HasSubstr("<b>|"))));
}

TEST_F(Sweeps, ASizeAxisShowsWhichProgramIsQuadratic) {
  write("sum.yaml", R"(constants: {MAX: 1000}
input:
  - line: {n: 1..MAX, q: 1..MAX}
  - repeat: q
    line: {i: 1..n}
solution: reference.c
submissions: submissions
)");
  fs::remove_all(path("submissions"));
  write("submissions/accepted/linear.c", sum_after("while (clock() < 3000 + 200 * a) {}"));
  write("submissions/accepted/square.c", sum_after("while (clock() < 3000 + a * b) {}"));
  configure("matrix: {size: {n: 40..300}}\n");
  const Ran ran = sweep({"--json", "out.json", "--html", "out.html"});
  ASSERT_EQ(ran.status, 0) << ran;
  const json growth = json::parse(read("out.json")).at("growth");
  EXPECT_NEAR(growth.at(0).at("time_exponent"), 1, 0.3) << ran;
  EXPECT_NEAR(growth.at(1).at("time_exponent"), 2, 0.3) << ran;
  EXPECT_THAT(read("out.html"), AllOf(HasSubstr("<polyline"), HasSubstr("<title>300: ")));

  configure("matrix: {size: {n: 40}, constants: {MAX: 30}}\n");
  const Ran beyond = sweep();
  EXPECT_EQ(beyond.status, 2);
  EXPECT_THAT(beyond.out, HasSubstr("sweep.yaml:3:"));
}

TEST_F(Sweeps, TheBundledSweepCoversEveryBundledProblem) {
  const Ran ran = run({"judge", "sweep", source_path("configs/sweep.yaml").string(), "--dry-run"});
  ASSERT_EQ(ran.status, 0) << ran;
  const json baseline = json::parse(read_file(source_path("configs/sweep.baseline.json")));
  for (const std::string& problem : bundled_problems()) {
    EXPECT_THAT(split_lines(ran.out), Contains(testing::StartsWith(problem + " accepted/")));
    EXPECT_TRUE(baseline.at("suites").contains(problem)) << problem;
  }
}

}  // namespace
}  // namespace gauntlet::test
