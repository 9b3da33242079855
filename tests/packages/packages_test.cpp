// The packages of testdata/packages, as they are and with one thing changed.
#include "core/base/text.h"
#include "tests/checkers/judged.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A copy of one package, in the folder p.
class Package : public Workspace {
 public:
  explicit Package(const std::string& name) {
    const fs::path folder = source_path("testdata/packages/" + name);
    for (const fs::path& file : list_files(folder)) {
      write("p/" + file.lexically_relative(folder).string(), read_file(file));
    }
  }

  // An empty `from` appends to the file, or creates it.
  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = exists("p/" + file) ? read("p/" + file) : "";
    EXPECT_THAT(text, HasSubstr(from));
    write("p/" + file, from.empty() ? text + to + "\n" : replace_all(text, from, to));
  }

  Judged judge(const std::string& submission, const std::vector<std::string>& options = {}) const {
    return judged(*this, "p", "p/" + submission, options);
  }

  Ran verify() const { return run({"judge", "verify", "p"}); }
};

class EveryPackage : public testing::TestWithParam<const char*> {};

TEST_P(EveryPackage, Verifies) {
  const Ran ran = Package(GetParam()).verify();
  EXPECT_EQ(ran.status, 0) << ran;
}

INSTANTIATE_TEST_SUITE_P(, EveryPackage,
                         testing::Values("halves", "divisor", "multiples", "guess", "relay",
                                         "twice", "fewest"),
                         [](const auto& test) { return test.param; });

TEST(Kattis, TestsRunInLexicographicOrderFromAZip) {
  const Package package("halves");
  ASSERT_EQ(package.run({"python3", "-m", "zipfile", "-c", "halves.zip", "p"}).status, 0);
  const Judged result = judged(package, "halves.zip", "p/submissions/accepted/included.py");
  EXPECT_EQ(result.verdict, "AC") << result;
  EXPECT_THAT(result.names, ElementsAre("sample/1", "secret/10", "secret/9"));
}

TEST(Kattis, TheTimeLimitFollowsFromTheAcceptedSubmissions) {
  const Package package("halves");
  package.edit("problem.yaml", "time_multiplier: 3", "time_multiplier: 30");
  package.write(
      "p/submissions/accepted/slow.py",
      "import time\nwhile time.process_time() < 0.2:\n    pass\nprint(int(input()) / 2)\n");
  const Judged result = package.judge("submissions/accepted/close.py");
  EXPECT_THAT(result.ran.err, testing::ContainsRegex("time limit [7-9] s: .* accepted/slow.py"));

  fs::remove_all(package.path("p/submissions/accepted"));
  EXPECT_THAT(package.judge("submissions/wrong_answer/floor.py").ran.err, HasSubstr("--time"));
  EXPECT_EQ(package.judge("submissions/wrong_answer/floor.py", {"--time", "1s"}).verdict, "WA");
}

TEST(Kattis, LegacyGroupsAreGraded) {
  const Package package("divisor");
  EXPECT_EQ(package.judge("submissions/accepted/search.py").max_score, 100);
  EXPECT_EQ(package.judge("submissions/accepted/search.py").score, 100);
  const Judged half = package.judge("submissions/partially_accepted/half.py");
  EXPECT_EQ(half.verdict, "AC");
  EXPECT_EQ(half.score, 40);
  EXPECT_NEAR(package.judge("submissions/partially_accepted/one.py").score.value_or(0),
              40.0 / 6 + 60 * (1.0 / 3 + 1.0 / 5) / 2, 1e-6);
  EXPECT_EQ(package.judge("submissions/wrong_answer/itself.py").score, 0);

  package.edit("data/secret/testdata.yaml", " accept_if_any_accepted", "");
  const Judged strict = package.judge("submissions/partially_accepted/half.py");
  EXPECT_EQ(strict.verdict, "WA");
  EXPECT_EQ(strict.score, 0);
}

TEST(Kattis, GroupsOf2025ShareOutTheirPoints) {
  const Package package("multiples");
  EXPECT_EQ(package.judge("submissions/partial/plain.py").score, 70);
  EXPECT_EQ(package.judge("submissions/partial/near.py").score, 45);
  package.write("late.py", "n = int(input())\nprint(n * 3 if n > 9 else 0)\n");
  EXPECT_EQ(judged(package, "p", "late.py").score, 0);
}

TEST(Kattis, LanguagesAndCodeSizeAreEnforced) {
  const Package package("multiples");
  EXPECT_EQ(judged_script(package, "p", "echo 3").verdict, "CE");
  package.write("long.py", "print(3)\n#" + std::string(2000, '-') + "\n");
  EXPECT_EQ(judged(package, "p", "long.py").verdict, "CE");
}

TEST(Kattis, ConstantsReachExamplesAndIncludedFilesButNotAContestantsCode) {
  const Package package("multiples");
  package.write("p/include/default/factor.txt", "{{factor}}\n");
  package.write(
      "mine.py",
      "assert len('{{factor}}') == 10\nprint(int(input()) * int(open('factor.txt').read()))\n");
  EXPECT_EQ(judged(package, "p", "mine.py").score, 70);
}

TEST(Kattis, FilesMayBeWrittenOnlyIfThePackageSaysSo) {
  const Package package("multiples");
  package.write("mine.py", "open('notes', 'w')\nprint(int(input()) * 3)\n");
  EXPECT_EQ(judged(package, "p", "mine.py").verdict, "RE");
  package.edit("problem.yaml", "", "allow_file_writing: true");
  EXPECT_EQ(judged(package, "p", "mine.py").score, 70);
}

TEST(Kattis, AStatedOutputLimitCountsStderr) {
  const Package package("multiples");
  package.write("mine.py", "import sys\nsys.stderr.write('x' * 2**20)\nprint(int(input()) * 3)\n");
  EXPECT_EQ(judged(package, "p", "mine.py").score, 70);
  package.edit("problem.yaml", "code: 1", "output: 1");
  EXPECT_EQ(judged(package, "p", "mine.py").verdict, "OLE");
}

TEST(Kattis, FilesWithImproperNamesAreIgnoredWithAWarning) {
  const Package package("halves");
  package.write("p/data/secret/9 - Copy.in", "1\n");
  const Judged result = package.judge("submissions/accepted/close.py");
  EXPECT_EQ(result.names.size(), 3) << result;
  EXPECT_THAT(result.ran.err, HasSubstr("9 - Copy.in"));
}

TEST(Kattis, AGroupsFlagsChangeOnlyItsOwnTests) {
  const Package package("halves");
  package.write("p/data/secret/testdata.yaml",
                "output_validator_flags: float_tolerance 1 space_change_sensitive\n");
  package.write("p/data/sample/1.in", std::string(kByteOrderMark) + "2\r\n");
  package.write("p/data/sample/1.ans", "1\r\n");
  const Judged result = package.judge("submissions/wrong_answer/floor.py");
  EXPECT_EQ(result.verdict, "AC") << result;
}

TEST(Kattis, AnAcceptedSubmissionThatCannotSetTheTimeLimitIsNamed) {
  const Package package("halves");
  package.write("p/submissions/accepted/lazy.hs", "main = return ()\n");
  EXPECT_THAT(package.judge("submissions/accepted/close.py").ran.err,
              HasSubstr("fails to run here: accepted/lazy.hs\n"));
}

TEST(Kattis, AFaultInAGroupThatWouldNotBeRunDoesNotCount) {
  const Package package("multiples");
  package.edit("output_validator/validate.txt", "exit 43", "[ \"$4\" = partial ] || exit 43");
  package.write("mine.py", "print(0)\n");
  const Judged result = judged(package, "p", "mine.py");
  EXPECT_EQ(result.verdict, "WA") << result;
  EXPECT_EQ(result.score, 0);
}

TEST(Kattis, AMultiPassTranscriptShowsEachPass) {
  const Ran ran =
      Package("relay").run({"judge", "transcript", "p", "p/submissions/wrong_answer/remember.py"});
  EXPECT_EQ(ran.out, "<encode 12\n>a\n---\n<decode a\n>0\n") << ran;
}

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

TEST(Polygon, OnlyTheCheckerIsToldTheTestSet) {
  const Package package("fewest");
  package.edit(
      "files/check.py", "import sys",
      "import sys  # checker.testset()\nassert sys.argv[4] == '--testset'\ndel sys.argv[4:]");
  package.edit("files/interact.py", "import sys", "import sys\nassert len(sys.argv) == 4");
  const Judged result = package.judge("solutions/count.py");
  EXPECT_EQ(result.score, 12.5) << result;
}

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
          {"multiples", "problem.yaml", "scoring", "submit-answer", "submit-answer"},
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
