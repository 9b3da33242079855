#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kProblem = R"(input:
  - line: {n: 1..100}
  - line: {a: {array: n, of: -9..9}}
tests:
  edges: {auto: bounds}
  easy: {count: 2, require: n <= 3}
)";

TEST(Validate, AcceptsAGeneratedSuiteWhoseBoundsAreAllReached) {
  const Workspace work;
  work.write("p.yaml", kProblem);
  ASSERT_EQ(work.run({"gen", "p.yaml", "--tests", "suite"}).status, 0);
  const Ran ran = work.run({"gen", "validate", "p.yaml", "suite"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("4 of 4 bounds reached"));
}

TEST(Validate, NamesEachFaultAndTheBoundsThatNoInputReaches) {
  const Workspace work;
  work.write("p.yaml", kProblem);
  work.write("내 tests/1.IN", "2\n-9 3\n");
  work.write("내 tests/2.in", "2\n1 10\n");
  work.write("내 tests/2.ans", "11\n");
  work.write("내 tests/easy/3.in", "4\n1 1 1 1\n");
  const Ran ran = work.run({"gen", "validate", "p.yaml", "내 tests"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("내 tests/2.in:2:3: a[2] = 10 is above its upper bound 9\n"));
  EXPECT_THAT(ran.out, HasSubstr("3.in:1:1: 'n <= 3' does not hold: n = 4"));
  EXPECT_THAT(ran.out, HasSubstr("2 of 3 inputs invalid"));
  EXPECT_THAT(ran.out, HasSubstr("a never reaches its upper bound 9 (the greatest is 3)"));
  EXPECT_EQ(work.run({"gen", "validate", "p.yaml", "missing.in"}).status, 2);
}

TEST(Validate, FixesLayoutOnRequestAndNothingElse) {
  const Workspace work;
  work.write("p.yaml", kProblem);
  work.write("windows.in", "\xEF\xBB\xBF 2\r\n\r1\t 2 ");
  work.write("wrong.in", "2\r\n1 10\r\n");
  EXPECT_THAT(work.run({"gen", "validate", "p.yaml", "wrong.in"}).out, HasSubstr("CRLF line ends"));
  const Ran ran = work.run({"gen", "validate", "p.yaml", "windows.in", "wrong.in", "--fix"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("wrong.in:2:3: a[2] = 10"));
  EXPECT_EQ(work.read("windows.in"), "2\n1 2\n");
  EXPECT_EQ(work.read("wrong.in"), "2\r\n1 10\r\n");
}

TEST(Validate, RunsTheProblemsOwnValidators) {
  const Workspace work;
  work.write("p.yaml", std::string(kProblem) + "validators: [even.py]\n");
  work.write("even.py", "import sys\nif int(input()) % 2:\n    sys.exit('n is odd')\n");
  work.write("1.in", "1\n5\n");
  work.write("2.in", "2\n5 5\n");
  const Ran ran = work.run({"gen", "validate", "p.yaml", "1.in", "2.in"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("n is odd"));
  EXPECT_THAT(ran.out, HasSubstr("1 of 2 inputs invalid"));
}

TEST(Steering, AnEmptyWithNamesItsOwnLineAndTheVariables) {
  const Workspace work;
  work.write("p.yaml", "input:\n  - line: {n: 1..100}\ntests:\n  big: {with: {n: 200..300}}\n");
  const Ran ran = work.run({"gen", "p.yaml"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("p.yaml:4:19: no feasible value of n"));
  EXPECT_THAT(ran.err, HasSubstr("p.yaml:2:12"));
}

}  // namespace
}  // namespace gauntlet::test
