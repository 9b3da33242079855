#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;

TEST(Polygon, GroupsFollowTheirPoliciesAndDependencies) {
  const Package package("twice");
  const Judged right = package.judge("solutions/right.py");
  EXPECT_THAT(right.names, ElementsAre("0/01", "1/02", "1/03", "2/04", "2/05")) << right;
  EXPECT_EQ(right.score, 100);
  EXPECT_EQ(package.judge("solutions/not_ten.py").score, 20);
  EXPECT_EQ(package.judge("solutions/small.py").score, 30);
}

TEST(Polygon, AFullPackageIsTakenAsItIs) {
  const Package package("twice");
  fs::remove(package.path("p/files/power.py"));
  for (const std::string test : {"01", "02", "03", "04", "05"}) {
    package.write("p/tests/" + test, "7\r\n");
    package.write("p/tests/" + test + ".a", "14\r\n");
  }
  EXPECT_EQ(package.judge("solutions/not_ten.py").score, 100);
}

TEST(Polygon, ACheckerScoresWhatTheInteractorWrote) {
  const Judged result = Package("fewest").judge("solutions/count.py");
  EXPECT_EQ(result.score, 12.5) << result;
}

TEST(Polygon, NoPointsFromTheCheckerFailATestThatHasNoneOfItsOwn) {
  const Package package("twice");
  package.edit("problem.xml", R"(<checker name="std::ncmp.cpp" type="testlib"/>)",
               R"(<checker type="testlib"><source path="check.py" type="python.3"/></checker>)");
  package.write("p/check.py", R"(import sys
if open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split():
    print("points 0", file=sys.stderr)
    sys.exit(7)
)");
  package.write("p/tests/04", "7\n");
  package.write("p/tests/04.a", "15\n");
  const Judged scored = package.judge("solutions/right.py");
  EXPECT_EQ(scored.verdict, "WA") << scored;
  EXPECT_EQ(scored.score, 30);

  package.edit("problem.xml", " points=", " unused=");
  EXPECT_EQ(package.judge("solutions/right.py").verdict, "WA");
}

TEST(Polygon, EveryTestSetIsRunAndResourcesAreBuiltWithSolutions) {
  const auto testset = [](const std::string& name) {
    return "<testset name='" + name +
           "'><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>"
           "<test-count>1</test-count><input-path-pattern>" +
           name + "/%d</input-path-pattern><answer-path-pattern>" + name +
           "/%d.a</answer-path-pattern><tests><test/></tests></testset>";
  };
  const Files package(
      {{"problem.xml", "<problem><judging>" + testset("more") + testset("tests") + R"(</judging>
    <files><resources><file path="main.py"><assets><asset name="solution"/></assets></file></resources></files>
    <assets><checker name="std::ncmp.cpp"/></assets></problem>)"},
       {"main.py", "import solution\nprint(solution.f(int(input())))"},
       {"a.py", "def f(n): return 2"},
       {"tests/1", "1"},
       {"tests/1.a", "2"},
       {"more/1", "2"},
       {"more/1.a", "4"}});
  EXPECT_THAT(package.judge("a.py").verdicts, ElementsAre("AC", "WA"));
}

TEST(Polygon, OnlyTheCheckerIsToldTheTestSet) {
  const Package package("fewest");
  package.edit(
      "files/check.py", "import sys",
      "import sys  # checker.testset()\nassert sys.argv[4] == '--testset'\ndel sys.argv[4:]");
  package.edit("files/interact.py", "import sys", "import sys\nassert len(sys.argv) == 4");
  const Judged result = package.judge("solutions/count.py");
  EXPECT_EQ(result.score, 12.5) << result;
}

}  // namespace
}  // namespace gauntlet::test
