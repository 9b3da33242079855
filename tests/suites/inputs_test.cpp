#include "tests/suites/suite_fixture.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using Inputs = SuiteFixture;

TEST_F(Inputs, AreTheSameAtAnyJobCountAndWhenAGroupIsAdded) {
  describe("  a: {count: 12}\n");
  ASSERT_EQ(on_suite("gen", {"-j", "1"}).status, 0);
  const auto first = tests_in();
  EXPECT_EQ(first.size(), 12U);
  describe("  before: {count: 2}\n  a: {count: 12}\n");
  ASSERT_EQ(run({"gen", "p.yaml", "--tests", "other", "-j", "5"}).status, 0);
  EXPECT_THAT(tests_in("other"), testing::IsSupersetOf(first));
}

TEST_F(Inputs, KeepTheSuitesSeedUntilAnotherIsGiven) {
  describe("  a: {count: 3}\n");
  on_suite("gen", {"--seed", "7"});
  const auto seven = tests_in();
  EXPECT_THAT(on_suite("gen").out, HasSubstr("0 inputs written, 3 unchanged, seed 7"));
  on_suite("gen", {"--seed", "8"});
  EXPECT_NE(tests_in(), seven);
}

TEST_F(Inputs, OfARemovedGroupGoButOtherPeoplesFilesStay) {
  describe("  a: {count: 2}\n  b: {count: 2}\n  c: {count: 2}\n");
  on_suite("gen");
  on_suite("solve");
  write("suite/b/notes.txt", "mine");
  write("suite/b/02.in", "5\n");
  describe("  a: {count: 2}\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  EXPECT_THAT(tests_in(),
              testing::ElementsAre(testing::Key("a/01.ans"), testing::Key("a/01.in"),
                                   testing::Key("a/02.ans"), testing::Key("a/02.in"),
                                   testing::Key("b/02.in"), testing::Key("b/notes.txt")));
  EXPECT_FALSE(exists("suite/c"));
}

TEST_F(Inputs, NeverReplaceAFileThatGenDidNotWrite) {
  describe("  a: {count: 3}\n");
  write("suite/a/02.in", "mine\n");
  const Ran ran = on_suite("gen");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("suite/a/02.in"));
  EXPECT_THAT(tests_in(), testing::ElementsAre(testing::Pair("a/02.in", "mine\n")));
}

TEST_F(Inputs, ThatAProblemNamesAsSuppliedAreNoLongerOursToDelete) {
  describe("  a: {count: 1}\n");
  on_suite("gen");
  describe("  frozen: {files: suite/a}\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  EXPECT_EQ(read("suite/a/01.in"), read("suite/frozen/01.in"));
}

TEST_F(Inputs, DoNotChangeUnderAnAnswerWrittenByHand) {
  write("p.yaml", "input:\n  - line: {n: 1..10^9}\ntests: {a: {count: 1}}\n");
  on_suite("gen");
  write("suite/a/01.ans", "1\n");
  const auto before = tests_in();
  EXPECT_THAT(on_suite("gen", {"--seed", "2"}).err,
              HasSubstr("suite/a/01.ans: this answer is not"));
  EXPECT_EQ(tests_in(), before);
}

TEST_F(Inputs, OfOneGeneratorFollowItsIncludes) {
  write("make.py", "import setting\nprint(setting.N)\n");
  write("a/setting.py", "N = 1\n");
  write("b/setting.py", "N = 2\n");
  describe(
      "  a: {run: {source: make.py, include: a}}\n  b: {run: {source: make.py, include: b}}\n");
  on_suite("gen");
  EXPECT_EQ(read("suite/a/01.in") + read("suite/b/01.in"), "1\n2\n");
}

TEST_F(Inputs, KeptForAZippedProblemLieBesideTheZip) {
  describe("  a: {count: 1}\n");
  fs::rename(path("p.yaml"), path("problem.yaml"));
  run({"zip", "z.zip", "problem.yaml", "double.sh"});
  write("z.kept/find.in", "5\n");
  run({"gen", "z.zip", "--tests", "suite"});
  EXPECT_EQ(read("suite/kept/find.in"), "5\n");
}

TEST_F(Inputs, SavedOnWindowsAreCleaned) {
  write("예제 files/1.IN",
        "\xef\xbb\xbf"
        "21\r\n");
  write("예제 files/1.ANS", "42\r\n");
  write("예제 files/2.in", "4");
  describe("  sample: {files: 예제 files}\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  ASSERT_EQ(on_suite("solve").status, 0);
  EXPECT_EQ(tests_in(), (std::map<std::string, std::string>{{"sample/1.in", "21\n"},
                                                            {"sample/1.ans", "42\n"},
                                                            {"sample/2.in", "4"},
                                                            {"sample/2.ans", "8\n"}}));
}

TEST_F(Inputs, ThatAreInvalidLeaveTheSuiteAsItWas) {
  describe("  a: {count: 2}\n");
  on_suite("gen");
  const auto before = tests_in();
  write("samples/1.in", "0\n");
  describe("  a: {count: 5, with: {n: 1..9}}\n  sample: {files: samples}\n");
  const Ran ran = on_suite("gen");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("samples/1.in:1:1"));
  EXPECT_EQ(tests_in(), before);
}

TEST_F(Inputs, ComeFromAGeneratorAndAreValidated) {
  write("make.sh", "echo $(($1 % 1000 + $2))\n");
  describe("  own: {count: 3, run: [make.sh, \"{seed}\", \"{index}\"]}\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  EXPECT_NE(read("suite/own/01.in"), read("suite/own/02.in"));
  write("make.sh", "echo 0\n");
  EXPECT_THAT(on_suite("gen").err, HasSubstr("test own/01: the generator 'make.sh "));
}

TEST_F(Inputs, AreRedrawnUntilAValidatorAcceptsOrFailByName) {
  write("even.sh", "read n; [ $((n % 2)) = 0 ] && exit 42; echo odd >&2; exit 43\n");
  describe("  a: {count: 6}\n", "validators: [even.sh]\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  for (const auto& [name, content] : tests_in()) EXPECT_EQ(std::stol(content) % 2, 0) << name;
  describe("  a: {count: 1, with: {n: 3}}\n", "validators: [even.sh]\n");
  const Ran ran = on_suite("gen");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err,
              HasSubstr("test a/01 is not valid in any of 100 draws: the validator even.sh"));
}

TEST_F(Inputs, FromTwoCommandsAtOnceMakeOneWholeSuite) {
  describe("  a: {count: 60}\n");
  Running first = start({"gen", "p.yaml", "--tests", "suite", "--seed", "1"});
  Running second = start({"gen", "p.yaml", "--tests", "suite", "--seed", "2"});
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(second.wait().status, 0);
  EXPECT_THAT(on_suite("gen").out, HasSubstr("0 inputs written, 60 unchanged"));
}

TEST_F(Inputs, ThatCannotBeWrittenLeaveNothingBehind) {
  write("p.yaml", "input:\n  - line:\n      a: {array: 10^6, of: 1..9}\ntests: {a: {count: 2}}\n");
  const Ran ran = run(
      {"prlimit", "--fsize=65536", build_path("bin/gen").string(), "p.yaml", "--tests", "suite"});
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("cannot write suite"));
  EXPECT_FALSE(exists("suite"));
}

TEST_F(Inputs, InANewerFormatAreRefusedByName) {
  describe("  a: {count: 1}\n");
  write("suite/manifest.json", R"({"format": 2})");
  EXPECT_THAT(on_suite("gen").err, HasSubstr("format 2, which needs a newer Gauntlet"));
  describe("  a: {count: 1}\n", "format: 2\n");
  EXPECT_THAT(on_suite("gen").err, HasSubstr("p.yaml:4:9: format 2 needs a newer Gauntlet"));
}

TEST_F(Inputs, MistakesInTheFileGetAPlaceAndTheNearestSpelling) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"  a: {cuont: 2}\n", "p.yaml:5:7: unknown key 'cuont'; did you mean 'count'?"},
      {"  a: {count: many}\n", "p.yaml:5:14: expected a whole number"},
      {"  a: {count: 10^9}\n", "p.yaml:5:14: a group holds at most 100000 tests"},
      {"  a: {run: [doubel.sh]}\n",
       "p.yaml:5:13: there is no doubel.sh; did you mean 'double.sh'?"},
      {"  ../a: {count: 1}\n", "p.yaml:5:3: '../a' cannot name a group"}};
  for (const auto& [groups, message] : cases) {
    describe(groups);
    const Ran ran = on_suite("gen");
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_FALSE(exists("suite"));
  }
}

}  // namespace
}  // namespace gauntlet::test
