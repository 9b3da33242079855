#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Kattis, TestsRunInLexicographicOrderFromAZip) {
  const Package package("halves");
  ASSERT_EQ(package.run({"python3", "-m", "zipfile", "-c", "halves.zip", "p"}).status, 0);
  const Judged result = judged(package, "halves.zip", "p/submissions/accepted/included.py");
  EXPECT_EQ(result.verdict, "AC") << result;
  EXPECT_THAT(result.names, ElementsAre("sample/1", "secret/10", "secret/9"));
}

TEST(Kattis, TheTimeLimitFollowsFromTheAcceptedSubmissions) {
  const Package package("halves");
  package.edit("problem.yaml", "time_multiplier: 3", "time_multiplier: 10");
  package.write(
      "p/submissions/accepted/slow.py",
      "import time\nwhile time.process_time() < 0.6:\n    pass\nprint(int(input()) / 2)\n");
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

}  // namespace
}  // namespace gauntlet::test
