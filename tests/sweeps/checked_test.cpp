// A sweep is green only if it has checked all that it was asked to, and says why it is not.
#include "tests/sweeps/sweeps.h"

namespace gauntlet::test {
namespace {

TEST_F(Sweeps, AnotherSeedIsStillComparedWithTheBaseline) {
  write("a.c", sum_after(""));
  write("gone.c", sum_after(""));
  for (const std::string matrix : {"", "matrix: {seed: [1, 2]}\n"}) {
    write("a.c", sum_after(""));
    configure("submissions: [a.c, gone.c]\n" + matrix);
    make_baseline();
    EXPECT_THAT(findings(0, {"--seed", "7"}), IsEmpty());
    write("a.c", sum_after("++b;"));
    EXPECT_THAT(findings(1, {"--seed", "7"}), ElementsAre("verdict: sum a.c seed=7"));
    EXPECT_EQ(report(1, {"--seed", "1"}).at("findings").at(0).at("kind"), "verdict");
  }
  configure("submissions: [gone.c]\nmatrix: {seed: [1, 2]}\n");
  EXPECT_THAT(findings(1, {"--seed", "7"}),
              ElementsAre("missing: sum a.c seed=1", "missing: sum a.c seed=2"));
}

TEST_F(Sweeps, AProblemWithoutProgramsStopsItUnlessExcluded) {
  write("bare.yaml", replace_all(read("sum.yaml"), "submissions: submissions", ""));
  write("sweep.yaml", "problems: [sum.yaml, bare.yaml]\n");
  expect_refusal("bare has no programs");
  write("sweep.yaml", read("sweep.yaml") + "exclude: [{problem: bare}]\n");
  EXPECT_EQ(cells().size(), 2U);
}

TEST_F(Sweeps, AFoldersVerdictHoldsForAllBelowIt) {
  write("v/accepted/graphs/deep/a.c", sum_after("++b;"));
  write("v/accepted/wrong_answer/b.c", sum_after("++b;"));
  configure("submissions: \"v/**/*.c\"\n");
  EXPECT_THAT(findings(1), ElementsAre("unexpected: sum v/accepted/graphs/deep/a.c"));
}

TEST_F(Sweeps, AFileCanSayThatAllMustBeAccepted) {
  for (const char* name : {"a.c", "wrong_answer/a.c"}) write(name, sum_after("++b;"));
  configure("submissions: [a.c, wrong_answer/a.c]\nexpectations: accepted\n");
  EXPECT_EQ(sweep({"--update-baseline", "--accept-failures"}).status, 1);
  EXPECT_THAT(findings(1), ElementsAre("unexpected: sum a.c", "unexpected: sum wrong_answer/a.c"));
}

TEST_F(Sweeps, SanitizersAreRefusedWhereThereAreNone) {
  write("a.py", "");
  configure("submissions: [a.py]\nmatrix: {flags: [{python: sanitize}]}\n");
  expect_refusal("the language python has no sanitizers");
}

TEST_F(Sweeps, MergeUpdatesTheBaselineOnlyAsOneMachineWould) {
  write("a.c", sum_after("++b;"));
  configure("submissions: [a.c]\n");
  const auto merge_of = [&](Words shard, const Words& more = {}) {
    shard.insert(shard.end(), {"--shard", "1/1", "--json", "1.json"});
    sweep(shard);
    Words merge = {"judge", "merge", "1.json", "--update-baseline"};
    merge.insert(merge.end(), more.begin(), more.end());
    return run(merge);
  };
  for (const char* option : {"--seed=3", "--time=9s", "--memory=1GiB"}) {
    EXPECT_THAT(merge_of({option}).err, HasSubstr("--update-baseline cannot go with --"));
  }
  EXPECT_FALSE(exists("baseline.json"));
  EXPECT_EQ(merge_of({}).status, 1);
  EXPECT_THAT(read("baseline.json"), Not(HasSubstr("a.c")));
  EXPECT_EQ(merge_of({}, {"--accept-failures"}).status, 0);
  EXPECT_THAT(run({"judge", "merge", "1.json", "--update-baseline"}).err,
              HasSubstr("another baseline"));
}

TEST_F(Sweeps, TheBaselineHoldsMemoryAndEachGroupsTime) {
  write("sum.yaml", read("sum.yaml") + "  late: {count: 1, run: [make.c, \"9\", \"1\"]}\n");
  const std::string slow = "while (a == 3 && clock() < 100000) {}";
  write(kPlain, sum_after(slow));
  make_baseline({"--filter", "plain.c"});
  write(kPlain,
        sum_after(slow + "while (a == 9 && clock() < 40000) {}"
                         "volatile char* room = malloc(64 << 20);"
                         "for (int i = 0; a == 3 && i < 64 << 20; i += 4096) room[i] = 1;"));
  const Ran ran = sweep({"--filter", "plain.c"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("its slowest test in group late took"),
                             HasSubstr("more memory: sum accepted/plain.c")));
}

TEST_F(Sweeps, FindingsShowTheErrorOrTheSanitizersReport) {
  std::string warnings;
  for (int i = 0; i < 300; ++i) warnings += "\n#warning \"one of many\"\n";
  write("submissions/accepted/broken.c", sum_after(warnings + "misspelt();  b += unknown;"));
  write("submissions/accepted/heap.c", sum_after("volatile int* few = malloc(4);\nfew[a] = 1;"));
  write(kPlain, sum_after("volatile int big = 2147483647; big += a;"));
  configure("matrix: {flags: sanitize}\nrepeats: 1\nexclude: [{submission: wrong_answer}]\n");
  const Ran ran = sweep({"--html", "out.html", "--junit", "out.xml", "--markdown", "out.md"});
  EXPECT_EQ(ran.status, 1);
  for (const std::string& text : {ran.out, read("out.html"), read("out.xml"), read("out.md")}) {
    EXPECT_THAT(text, AllOf(HasSubstr("undeclared"), Not(HasSubstr("one of many")),
                            HasSubstr("runtime error in plain.c, line 5: signed integer overflow"),
                            HasSubstr("in heap.c, line 6")));
  }
}

TEST_F(Sweeps, ThePageTellsAnExpectedFailureFromARegression) {
  write(kPlain, sum_after("++b;"));
  sweep({"--html", "out.html"});
  EXPECT_THAT(read("out.html"),
              AllOf(HasSubstr(R"(<tr class="regressed"><td>sum accepted/plain.c)"),
                    HasSubstr(R"(<tr class="foretold"><td>sum wrong_answer/two.c)"),
                    HasSubstr(R"(<td class="note">expected<)")));
}

TEST_F(Sweeps, ManyProblemsNeedFewDescriptors) {
  for (int i = 0; i < 300; ++i) {
    write("many/" + std::to_string(i) + "/1.in", "1 2\n");
    write("many/" + std::to_string(i) + "/1.ans", "3\n");
  }
  write("sweep.yaml", "problems: \"many/*\"\nsubmissions: [reference.c]\nrepeats: 1\n");
  const Ran ran = run({"sh", "-c", "ulimit -n 256; exec \"$0\" sweep sweep.yaml -j 2",
                       build_path("bin/judge").string()});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("300 cells: no regressions"));
}

TEST_F(Sweeps, AGradingHasTheSameReports) {
  const Ran ran = run({"judge", "sum.yaml", "submissions/wrong_answer/two.c", "--markdown", "-"});
  EXPECT_THAT(ran.out, HasSubstr("two.c` | `WA` | 75/100 |"));
}

}  // namespace
}  // namespace gauntlet::test
