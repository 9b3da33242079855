// What holds for packages of both formats, as they are and with one thing changed.
#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class EveryPackage : public testing::TestWithParam<const char*> {};

TEST_P(EveryPackage, Verifies) {
  const Ran ran = Package(GetParam()).verify();
  EXPECT_EQ(ran.status, 0) << ran;
}

INSTANTIATE_TEST_SUITE_P(, EveryPackage,
                         testing::Values("halves", "divisor", "multiples", "guess", "relay",
                                         "twice", "fewest"),
                         [](const auto& test) { return test.param; });

TEST(Packages, OneInAFurtherFolderKeepsItsRulesAndSeveralAreRefused) {
  const Package package("halves");
  fs::create_directories(package.path("outer/inner"));
  fs::rename(package.path("p"), package.path("outer/inner/p"));
  package.write("outer/README.txt", "Unpacked.\n");
  const std::string close = "outer/inner/p/submissions/accepted/close.py";
  EXPECT_EQ(judged(package, "outer", close).verdict, "AC");
  package.write("outer/1.in", "1\n");
  EXPECT_THAT(judged(package, "outer", close).ran.err, HasSubstr("inner/p and tests beside it"));
  package.write("outer/q/problem.xml", "");
  EXPECT_THAT(judged(package, "outer", close).ran.err, HasSubstr("and 1 other"));
}

struct Change {
  std::string package;
  std::string file;
  std::string from;
  std::string to;
  std::string said;
};

void expect_status(int status, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    const Package package(change.package);
    package.edit(change.file, change.from, change.to);
    const Ran ran = package.verify();
    EXPECT_EQ(ran.status, status) << change.file << ": " << change.to << ran;
    EXPECT_THAT(ran.out + ran.err, HasSubstr(change.said));
  }
}

TEST(Packages, WhatIsUnsupportedOrUnclearStopsTheRunByName) {
  const std::string small = "data/secret/1-small/test_group.yaml";
  expect_status(
      2, {{"multiples", "problem.yaml", "2025-09", "2031-01", "'2031-01' is not supported"},
          {"multiples", "problem.yaml", "scoring", "[submit-answer, interactive]", "submit-answer"},
          {"multiples", "problem.yaml", "limits:", "limit:", "did you mean 'limits'?"},
          {"multiples", "static_validator/check.py", "", "pass", "static validators"},
          {"multiples", small, "max_score: 20", "", "needs a max_score"},
          {"multiples", small, "", "require_pass: secret/3-extras", "comes earlier"},
          {"multiples", "data/secret/loose.in", "", "1", "groups must lie directly"},
          {"halves", "problem.yaml", "float_tolerance", "tolerance", "no flag 'tolerance'"},
          {"halves", "problem.yaml", "", "validation: custom", "needs an output validator"},
          {"halves", "output_validators/a.py", "", "pass", "'validation: custom'"},
          {"halves", "data/secret/test_group.yaml", "", "args: [a]", "problem_format_version"},
          {"halves", "data/secret/3.in", "", "3", "has no 3.ans"},
          {"halves", "data/secret/3.ans", "", "3", "has no input"},
          {"halves", "data/more/3.in", "", "3", "belong in data/sample or data/secret"},
          {"divisor", "data/secret/testdata.yaml", "sum", "total", "no flag 'total'"},
          {"divisor", "domjudge-problem.ini", "", "special_run=x", "special_run"},
          {"twice", "problem.xml", "<judging ", "<judging run-count=\"2\" ", "run-count"},
          {"twice", "problem.xml", "complete-group", "best-test", "'best-test'"},
          {"twice", "problem.xml", "type=\"testlib\"", "type=\"ejudge\"", "'ejudge'"},
          {"twice", "problem.xml", "cmd=\"pair\"", "cmd=\"triple\"", "no generator for 'triple'"},
          {"twice", "problem.xml", "files/pair.py", "../pair.py", "not a path inside"},
          {"twice", "problem.xml", "</tests>", "", "not valid XML"}});
}

TEST(Packages, DataMayNotLinkOutOfThePackage) {
  const Package package("halves");
  fs::create_symlink(package.write("private", "1\n"), package.path("p/data/sample/2.in"));
  EXPECT_THAT(package.verify().err, HasSubstr("leads out of the package"));
  package.write("contest.yaml", "");
  package.write("p/data/sample/2.ans", "0.5\n");
  EXPECT_EQ(package.judge("submissions/accepted/close.py").verdict, "AC");
}

TEST(Packages, AScoreAgainstTheRulesIsAJudgeError) {
  const Package unshared("multiples");
  unshared.edit("data/secret/2-large/test_group.yaml", "sum", "pass-fail");
  EXPECT_EQ(unshared.judge("submissions/partial/near.py").verdict, "JE");

  const Package generous("multiples");
  generous.edit("output_validator/validate.txt", "0.5 > \"$3score_multiplier", "26 > \"$3score");
  EXPECT_EQ(generous.judge("submissions/partial/near.py").verdict, "JE");

  const Package narrow("divisor");
  narrow.edit("data/testdata.yaml", "0 100", "0 90");
  EXPECT_EQ(narrow.judge("submissions/accepted/search.py").verdict, "JE");

  const Package mute("divisor");
  mute.write("p/graders/scale.py", "print('fine')\n");
  EXPECT_EQ(mute.judge("submissions/accepted/search.py").verdict, "JE");
}

TEST(Packages, VerifyFindsWhatBreaksAnExpectation) {
  const std::string rules = "submissions/submissions.yaml";
  expect_status(
      1, {{"multiples", rules, "score: 70", "score: 71", "should score 71"},
          {"multiples", rules, "[24, 26]", "[26, 27]", "in secret/2-large"},
          {"multiples", rules, "multiple of 3", "multiple of 4", "on no test"},
          {"multiples", rules, "{1,2}-*", "{1,3}-*", "may get only AC"},
          {"multiples", "data/invalid_input/zero.in", "0", "1", "should be refused"},
          {"multiples", "data/invalid_output/word.out", "three", "3", "should be rejected"},
          {"multiples", "data/valid_output/spaced.out", "3", "4", "should be accepted"},
          {"divisor", "submissions/partially_accepted/one.py", "print(1)",
           "n = int(input())\nprint(n // (3 if n % 2 else 2))", "gets the best score"},
          {"twice", "problem.xml", "\"wrong-answer\"", "\"time-limit-exceeded\"", "AC or TLE"}});
}

}  // namespace
}  // namespace gauntlet::test
