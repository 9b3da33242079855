#include "tests/suites/suite_fixture.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using Answers = SuiteFixture;

TEST_F(Answers, AreWorkedOutOnceForEachInputAndReference) {
  describe("  a: {count: 1, with: {n: 21}}\n  b: {count: 2}\n");
  EXPECT_THAT(on_suite("solve").err, HasSubstr("run: gen p.yaml --tests suite"));
  on_suite("gen");
  EXPECT_THAT(on_suite("solve").out, HasSubstr("3 tests solved"));
  EXPECT_EQ(read("suite/a/01.ans"), "42\n");

  describe("  a: {count: 1, with: {n: 22}}\n  b: {count: 2}\n");
  on_suite("gen");
  EXPECT_FALSE(exists("suite/a/01.ans"));
  EXPECT_THAT(on_suite("solve").out, HasSubstr("1 test solved, 2 unchanged"));

  write("double.sh", "read n; echo $((3 * n))\n");
  EXPECT_THAT(on_suite("solve").out, HasSubstr("3 tests solved"));
  EXPECT_EQ(read("suite/a/01.ans"), "66\n");
}

TEST_F(Answers, OfAFailingReferenceAreNotLeftBehind) {
  describe("  a: {count: 1, with: {n: 1}}\n  b: {count: 1, with: {n: 2}}\n",
           "solution_time: 200ms\n");
  on_suite("gen");
  on_suite("solve");
  for (const std::string fault : {"echo partial; echo oops >&2; exit 3", "while :; do :; done"}) {
    write("double.sh", "read n; if [ $n = 2 ]; then " + fault + "; fi; echo 2\n");
    const Ran ran = on_suite("solve");
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("the solution failed on test b/01"));
    EXPECT_FALSE(exists("suite/b/01.ans"));
    EXPECT_TRUE(exists("suite/a/01.ans"));
  }
}

TEST_F(Answers, ThatWereSuppliedAreCheckedAndNeverReplaced) {
  write("samples/1.in", "2\n");
  write("samples/1.ans", "5\n");
  describe("  sample: {files: samples}\n  a: {count: 1, with: {n: 3}}\n");
  on_suite("gen");
  write("suite/a/01.ans", "7\n");
  const Ran ran = on_suite("solve");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("disagrees with the supplied answer on test sample/1"));
  EXPECT_THAT(ran.err, HasSubstr("also on a/01"));
  EXPECT_FALSE(exists("suite/sample/1.ans"));
  EXPECT_EQ(read("samples/1.ans"), "5\n");
  EXPECT_EQ(read("suite/a/01.ans"), "7\n");
}

TEST_F(Answers, ComeFromAReferenceThatSeesTheModulesBesideIt) {
  write("twice.py", "def twice(n):\n    return 2 * n\n");
  write("main.py", "from twice import twice\nprint(twice(int(input())))\n");
  describe("  a: {count: 1, with: {n: 4}}\n");
  on_suite("gen");
  ASSERT_EQ(on_suite("solve", {"--solution", "main.py"}).status, 0);
  EXPECT_EQ(read("suite/a/01.ans"), "8\n");
}

}  // namespace
}  // namespace gauntlet::test
