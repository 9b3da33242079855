// Layouts in which a file could be taken for another, or passed over.
#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using MixUps = GradingFixture;

TEST_F(MixUps, NoTestIsPassedOverInSilence) {
  write_tests(1);
  write("t/2.txt", "2\n");
  write("t/2.ans", "4\n");
  write("t/9.ans", "18\n");
  write("data/3.in", "3\n");
  write("data/3.ans", "6\n");
  fs::create_symlink("../data", path("t/secret"));
  fs::create_symlink("../t", path("data/loop"));
  EXPECT_EQ(verdicts(grade({"right.sh"})[0]), "AC AC AC");
  EXPECT_THAT(last.err, HasSubstr("t/9.ans has no input"));
  fs::create_symlink("gone", path("t/4.in"));
  EXPECT_THAT(run({"judge", "t", "right.sh"}).err, HasSubstr("t/4.in: this is a broken link"));
}

TEST_F(MixUps, ASuiteInsideTheTestsIsNotReadAsTests) {
  write_tests(1);
  grade({"right.sh", "--tests", "t/suite"});
  EXPECT_EQ(verdicts(grade({"right.sh", "--tests", "t/suite"})[0]), "AC");
}

TEST_F(MixUps, ACheckerThatImportsTheSolutionIsWhatRuns) {
  write_tests(1);
  write("solution.py", "def twice(n):\n    return 2 * n\n");
  write("main.py", "");
  write("check.py",
        "import sys, main, solution\nn, got = (open(name).read() for name in sys.argv[1:3])\n"
        "print('got:\\n' + got, file=sys.stderr)\nsys.exit(got.strip() != "
        "str(solution.twice(int(n))))\n");
  write("partly.sh", "echo 'partially correct (1)'\n");
  write("syntax.sh", "echo 'x: syntax error'\n");
  const auto all = grade({"right.sh", "partly.sh", "syntax.sh", "--checker", "check.py"});
  EXPECT_EQ(verdicts(all[0]) + verdicts(all[1]) + verdicts(all[2]), "ACWAWA");
}

TEST_F(MixUps, NamesThatResembleCanvasStayApart) {
  write_tests(1);
  for (const std::string name : {"2023001_a", "2023002_b", "2023003_c"}) {
    write("class/cs_101_" + name + ".sh", read("right.sh"));
  }
  EXPECT_EQ(grade({"class"}).size(), 3U);
  write("dp_100_1_v.sh", read("right.sh"));
  write("dp_100_2_v.sh", read("right.sh"));
  EXPECT_EQ(grade({"dp_100_1_v.sh", "dp_100_2_v.sh"}).size(), 2U);
}

TEST_F(MixUps, AStudentsFolderIsNotTakenForABatch) {
  write_tests(1);
  write("class/student1/main.sh", read("right.sh"));
  write("class/student1/small_1_1_in.txt", "1\n");
  write("class/student1/large_2_2_in.txt", "2\n");
  write("class/student2/x_456_2_b.txt", "");
  fs::create_symlink("../../right.sh", path("class/student2/y_123_1_a.sh"));
  const auto all = grade({"class"});
  ASSERT_EQ(all.size(), 2U);
  EXPECT_EQ(all[0]["verdict"], "AC");
  EXPECT_EQ(all[1]["verdict"], "CE");
}

TEST_F(MixUps, TestsInsideAProgramsFolderAreNotPartOfIt) {
  write("w/tests/1.in", "1\n");
  write("w/tests/1.ans", "2\n");
  write("w/main.py", "import os\nprint(open(os.path.dirname(__file__) + '/tests/1.ans').read())\n");
  EXPECT_THAT(run({"judge", "w/tests", "w", "--single"}).out, HasSubstr("No such file"));
}

TEST_F(MixUps, OnlyAGroupCalledSampleIsPublic) {
  write("t/sampled_large/1.in", "777\n");
  write("t/sampled_large/1.ans", "1554\n");
  write("wrong.sh", "echo 0\n");
  grade({"wrong.sh", "--feedback", "out"});
  EXPECT_THAT(read_file(list_files(path("out")).at(0)), testing::Not(HasSubstr("1554")));
}

}  // namespace
}  // namespace gauntlet::test
