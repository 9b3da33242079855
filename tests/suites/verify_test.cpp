#include "tests/suites/suite_fixture.h"

namespace gauntlet::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Verify : public SuiteFixture {
 protected:
  Verify() {
    write("submissions/accepted/right.sh", read("double.sh"));
    write("submissions/wrong_answer/one.sh", "read n; [ $n = 1 ] || echo $((2 * n))\n");
  }

  Ran verify(const std::string& groups, const std::string& more = "") const {
    describe(groups, "submissions: submissions\nlimits: {time: 200ms}\n" + more);
    return run({"judge", "verify", "p.yaml"});
  }
};

TEST_F(Verify, PassesASoundProblemAndShowsWhatCatchesWhat) {
  write("submissions/time_limit_exceeded/spin.sh",
        "read n; while [ $n = 1 ]; do :; done; echo $((2 * n))\n");
  const Ran ran = verify("  low: {count: 1, with: {n: min}}\n  high: {count: 1, with: {n: max}}\n");
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("only low/01 catches wrong_answer/one.sh"));
  EXPECT_THAT(ran.out, HasSubstr("the suggested time limit is"));
  EXPECT_THAT(ran.out, HasSubstr("fastest too slow: time_limit_exceeded/spin.sh at over 300 ms"));
  EXPECT_THAT(ran.out, HasSubstr("Ready to ship: 0 failures, 0 warnings"));
}

TEST_F(Verify, FindsWeakAndRepeatedTests) {
  const Ran ran = verify("  a: {count: 2, with: {n: 5}}\n");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, ContainsRegex("warn +bounds"));
  EXPECT_THAT(ran.out, HasSubstr("a/02 is a duplicate of a/01"));
  EXPECT_THAT(ran.out, ContainsRegex("FAIL +submissions.*wrong_answer/one.sh"));
}

TEST_F(Verify, FindsACheckerThatAcceptsAnything) {
  write("lax.sh", "exit 42\n");
  const Ran ran = verify("  a: {count: 2}\n", "checker: {program: lax.sh, protocol: kattis}\n");
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("it accepts empty output"));
}

TEST_F(Verify, FailsASuiteThatAConstantOrAnEchoPassesUnlessThatIsMeant) {
  const std::string groups = "  a: {count: 3}\n";
  write("double.sh", "echo No\n");
  describe(groups);
  Ran ran = run({"judge", "verify", "p.yaml"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, ContainsRegex("FAIL +answers +1 different: 3 No.*always prints \"No\""));
  describe(groups, "one_answer: true\n");
  EXPECT_EQ(run({"judge", "verify", "p.yaml"}).status, 0);

  write("double.sh", "read n; echo $n\n");
  describe(groups);
  EXPECT_THAT(run({"judge", "verify", "p.yaml"}).out, HasSubstr("prints its input passes"));
}

TEST_F(Verify, CountsACapOnASumAmongTheBounds) {
  write("p.yaml",
        "input: [{line: {t: 1..9}}, {repeat: t, line: {n: 1..50}}, {require: sum(n) <= 200}]\n"
        "solution: double.sh\ntests: {a: {count: 9, with: {t: 1..2, n: 50}}}\n");
  const Ran ran = run({"judge", "verify", "p.yaml"});
  EXPECT_THAT(ran.out, HasSubstr("sum(n) <= 200 is never tight (the greatest is 100)"));
  EXPECT_THAT(ran.out, HasSubstr("Sound, but its tests have gaps"));
}

TEST_F(Verify, FindsAnInvalidInput) {
  write("samples/1.in", "0\n");
  const Ran ran = verify("  sample: {files: samples}\n");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("samples/1.in:1:1"));
}

}  // namespace
}  // namespace gauntlet::test
