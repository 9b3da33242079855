// `where`, and groups that plant their inputs.
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using ::testing::HasSubstr;

// Random inputs of any length almost never meet it.
constexpr const char* kHasPair = R"(input:
  - line: {n: 2..400}
  - line: {a: {array: n, of: 1..10^9}}
solution: pair.cpp
where: answer != 'impossible'
)";
constexpr const char* kFindsPair = R"(#include <cstdio>
int n, a[400], pairs;
int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) {
    scanf("%d", a + i);
    for (int j = 0; j < i; ++j) pairs += a[i] == a[j] + 1;
  }
  fprintf(stderr, "probe pairs %d\n", pairs);
  pairs > 0 ? printf("%d\n", pairs) : puts("impossible");
}
)";

std::vector<std::string> texts_in(const Workspace& work, const std::string& folder,
                                  const std::string& extension) {
  std::vector<std::string> texts;
  for (const fs::path& file : list_files(work.path(folder))) {
    if (file.extension() == extension) texts.push_back(read_file(file));
  }
  return texts;
}

TEST(Where, IsMetAtTheLargestSizeValidatesAndHoldsInAHunt) {
  const Workspace work;
  work.write("pair.cpp", kFindsPair);
  work.write(
      "p.yaml",
      std::string(kHasPair) +
          "tests:\n  auto: {runs: 60}\n  rich: {count: 2, with: {n: max}, where: pairs >= 30}\n");
  const Ran made = work.run({"gen", "p.yaml", "--tests", "suite"});
  ASSERT_EQ(made.status, 0) << made;
  ASSERT_EQ(work.run({"solve", "p.yaml", "--tests", "suite"}).status, 0);
  EXPECT_THAT(texts_in(work, "suite/auto", ".ans"),
              ::testing::AllOf(::testing::Not(::testing::IsEmpty()),
                               ::testing::Each(::testing::Ne("impossible\n"))));
  EXPECT_THAT(texts_in(work, "suite/auto", ".in"),
              ::testing::Contains(::testing::StartsWith("400\n")));
  EXPECT_THAT(
      texts_in(work, "suite/rich", ".in"),
      ::testing::ElementsAre(::testing::StartsWith("400\n"), ::testing::StartsWith("400\n")));
  for (const std::string& answer : texts_in(work, "suite/rich", ".ans"))
    EXPECT_GE(std::stoi(answer), 30);

  work.write("own/1.in", "2\n5 9\n");
  work.write("own/rich/2.in", "2\n5 6\n");
  const Ran checked = work.run({"gen", "validate", "p.yaml", "own"});
  EXPECT_EQ(checked.status, 1) << checked;
  EXPECT_THAT(checked.out, HasSubstr("does not hold: the solution answers 'impossible'"));
  EXPECT_THAT(checked.out,
              HasSubstr("'pairs >= 30' does not hold: the solution reports pairs = 1"));

  // Shrinking would end at an input with no pair, were that allowed.
  work.write("wrong.py", "print(0)\n");
  const Ran hunted = work.run({"judge", "hunt", "p.yaml", "wrong.py"});
  EXPECT_EQ(hunted.status, 1) << hunted;
  EXPECT_THAT(hunted.out, ::testing::Not(HasSubstr("impossible")));
}

TEST(Where, SaysWhyNoInputMeetsIt) {
  const Workspace work;
  work.write("pair.cpp", kFindsPair);
  work.write("p.yaml",
             "input: [line: {n: 2}, line: {a: 1..2, b: 1..2}]\nsolution: pair.cpp\ntests: {g: "
             "{count: 1, where: pears > 0}}\n");
  const Ran ran = work.run({"gen", "p.yaml"});
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("reports no probe 'pears'"));
  work.write("p.yaml", "input: [line: {n: 2}]\nwhere: answer > 0\n");
  EXPECT_THAT(work.run({"gen", "p.yaml"}).err,
              HasSubstr("p.yaml:2:1: 'where' asks the problem's 'solution'"));
}

TEST(PairwiseCondition, ThatLeavesNoRoomForAllRowsGetsFewerAndSaysSo) {
  const Workspace work;
  work.write("p.yaml", R"(input:
  - line: {n: 3..60}
  - repeat: n
    line: {x: -50..50, r: 1..50}
  - require: all(i, 1, n, all(j, 1, i-1, abs(x[i]-x[j]) > r[i]+r[j]))
tests: {g: {count: 4}}
)");
  const Ran ran = work.run({"gen", "p.yaml"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, ::testing::ContainsRegex("its tests have at most [23][0-9] rows"));
}

// The third line is the second in another order, which only the group says.
constexpr const char* kRearranged = R"(input:
  - line: {n: 1..50}
  - line: {a: {array: n, of: 1..10^9}}
  - line: {b: {array: n, of: 1..10^9}}
tests:
  planted:
    count: 3
    input:
      - line: {n: 40..50}
      - hidden: {p: {permutation: n}}
      - line: {a: {array: n, of: 1..10^9}}
      - line: {b: {array: n, of: "a[p[i]]", index: i}}
)";

TEST(PlantedGroup, BuildsFromHiddenValuesAndIsHeldToTheProblemsDescription) {
  const Workspace work;
  work.write("p.yaml", kRearranged);
  ASSERT_EQ(work.run({"gen", "p.yaml", "--tests", "suite"}).status, 0);
  const std::vector<std::string> inputs = texts_in(work, "suite/planted", ".in");
  EXPECT_EQ(inputs.size(), 3);
  for (const std::string& input : inputs) {
    const std::vector<std::string> lines = split_lines(input);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_NE(lines[1], lines[2]);
    EXPECT_THAT(split_words(lines[2]), ::testing::UnorderedElementsAreArray(split_words(lines[1])));
  }
  work.write("p.yaml", replace_all(kRearranged, "40..50", "51..60"));
  const Ran ran = work.run({"gen", "p.yaml"});
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("does not fit the problem's own 'input': line 1, column 1"));
}

TEST(PlantedGroup, IsAllThatHuntsAndShrinkingDrawFromWhereNothingChecksThePromise) {
  const Workspace work;
  const std::string reads = "input()\na, b = (list(map(int, input().split())) for _ in 'ab')\n";
  work.write("p.yaml", replace_all(kRearranged, "40..50", "1..50") + "solution: sum.py\n");
  work.write("sum.py", reads + "print(sum(a))\n");
  work.write("right.py", reads + "print(sum(b))\n");
  const Ran passed = work.run({"judge", "hunt", "p.yaml", "right.py", "--runs", "40"});
  EXPECT_EQ(passed.status, 0) << passed;
  EXPECT_THAT(passed.err, HasSubstr("keeping to the inputs that the problem's groups plant"));

  work.write("wrong.py", reads + "print(sum(b) + (len(b) > 2))\n");
  work.write("long.in", "6\n1 2 3 4 5 6\n6 5 4 3 2 1\n");
  for (const char* start : {"--runs=200", "--from=long.in"}) {
    const Ran found = work.run({"judge", "hunt", "p.yaml", "wrong.py", start, "-o", "found.in"});
    ASSERT_EQ(found.status, 1) << found;
    EXPECT_EQ(read_file(work.path("found.in")), "3\n1 1 1\n1 1 1\n");
  }
}

TEST(Where, IsSearchedForByAHuntWhoseOwnInputsNeverMeetIt) {
  const Workspace work;
  work.write("p.yaml",
             "input: [line: {a: 100..999, b: 100..999, c: 1..9999}]\nsolution: right.cpp\n"
             "where: answer == 7391\n");
  work.write("right.cpp", R"(#include <cstdio>
int a, b, c;
int main() { scanf("%d %d %d", &a, &b, &c), printf("%d\n", a * b - c); }
)");
  work.write("wrong.py", "print(0)\n");
  const Ran found = work.run({"judge", "hunt", "p.yaml", "wrong.py", "--runs", "50"});
  EXPECT_EQ(found.status, 1) << found;
  EXPECT_THAT(found.out, HasSubstr("expected 7391, got 0"));
}

}  // namespace
}  // namespace gauntlet::test
