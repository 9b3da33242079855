#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Intake = Classroom;

TEST_F(Intake, FilesKeepTheirOrderUnderUniqueNames) {
  write("b.sh", kRight);
  write("old/a.sh", kHalf);
  write("new/a.sh", kRight);
  EXPECT_THAT(judge({"double", "b.sh", "old/a.sh", "new/a.sh", "b.sh"}),
              ElementsAre("b.sh AC", "old/a.sh WA", "new/a.sh AC", "b.sh (2) AC"));
  EXPECT_EQ(ran.status, 1);
}

TEST_F(Intake, AFolderAZipAndATarGiveTheSameRows) {
  write("class/s10.sh", kWrong);
  write("class/s2.SH", kRight);
  write("class/s2.pdf", "%PDF");
  write("class/s3.pdf", "%PDF");
  write("class/README.md", "");
  write("class/.DS_Store", "");
  write("class/__MACOSX/._s2.SH", "");
  write("class/학생 1/hw/src/main.sh", kRight);
  write("class/학생 1/report.docx", "");
  write("inner/work/a.sh", kRight);
  zip("inner", "outer/inner.zip");
  zip("outer", "class/s4.zip");
  fs::create_directory(path("class/s5"));
  ASSERT_EQ(run({"tar", "czf", "class.tar.gz", "class"}).status, 0);
  ASSERT_EQ(run({"python3", "-m", "zipfile", "-c", "class.zip", "class"}).status, 0);
  for (const char* batch : {"class", "class/", "class.tar.gz", "class.zip"}) {
    EXPECT_THAT(judge({"double", batch}), ElementsAre("s2.SH AC", "s3.pdf CE", "s4.zip AC", "s5 CE",
                                                      "s10.sh WA", "학생 1 AC"))
        << batch;
  }
  EXPECT_THAT(message(1), HasSubstr("only s3.pdf"));
}

TEST_F(Intake, WrappersAreToldFromStudents) {
  write("a/home/ta/class/s1/main.sh", kRight);
  write("a/home/ta/class/s2/a.sh", kHalf);
  write("a/handout.pdf", "%PDF");
  zip("a", "a.zip");
  EXPECT_THAT(judge({"double", "a.zip"}), ElementsAre("handout.pdf CE", "s1 AC", "s2 WA"));
  write("b/s1/main.sh", kRight);
  write("b/s1/util.sh", "");
  EXPECT_THAT(judge({"double", "b"}), ElementsAre("s1 AC"));
  zip("b", "b.zip");
  EXPECT_THAT(judge({"double", "b.zip"}), ElementsAre("s1 AC"));
  write("c/accepted/a.sh", kRight);
  write("c/accepted/b.sh", kRight);
  write("c/wrong_answer/a.sh", kHalf);
  EXPECT_THAT(judge({"double", "c"}),
              ElementsAre("accepted/a.sh AC", "accepted/b.sh AC", "wrong_answer/a.sh WA"));
}

TEST_F(Intake, SingleMakesAFolderOrZipOneProgram) {
  write("mine/main.py", "import util\nprint(util.twice(int(input())))\n");
  write("mine/util.py", "def twice(n): return 2 * n\n");
  EXPECT_THAT(judge({"double", "mine", "--single"}), ElementsAre("mine AC"));
  zip("mine", "mine.zip");
  EXPECT_THAT(judge({"double", "mine.zip", "--single"}), ElementsAre("mine.zip AC"));
}

TEST_F(Intake, IncludeAndLanguageApplyToEverySubmission) {
  write("class/s1.txt", "import util\nprint(util.twice(int(input())))\n");
  write("util.py", "def twice(n): return 2 * n\n");
  EXPECT_THAT(judge({"double", "class", "--language", "python", "--include", "util.py"}),
              ElementsAre("s1.txt AC"));
  EXPECT_THAT(judge({"double", "class", "--language", "pyton"}),
              ElementsAre(HasSubstr("did you mean 'python'?")));
  EXPECT_EQ(ran.status, 2);
}

TEST_F(Intake, OneBadArchiveCostsOneRow) {
  write("class/s1.zip", "not a zip");
  write("class/s3.sh", kRight);
  ASSERT_EQ(run({"python3", "-c", R"(
import zipfile
with zipfile.ZipFile("class/s2.zip", "w") as z:
    for i in range(10001): z.writestr(str(i), "")
with zipfile.ZipFile("class/s4.zip", "w") as z: z.writestr("../../a.sh", "echo")
)"})
                .status,
            0);
  EXPECT_THAT(judge({"double", "class"}),
              ElementsAre("s1.zip CE", "s2.zip CE", "s3.sh AC", "s4.zip CE"));
  EXPECT_THAT(message(0), HasSubstr("s1.zip: the archive is damaged"));
  EXPECT_THAT(message(1), HasSubstr("limit of 10000 files"));
  EXPECT_THAT(message(3), HasSubstr("leads outside"));
}

TEST_F(Intake, ALinkCannotBorrowAnothersProgram) {
  write("class/s1/a.sh", kRight);
  fs::create_directory(path("class/s2"));
  fs::create_symlink("../s1/a.sh", path("class/s2/a.sh"));
  EXPECT_THAT(judge({"double", "class"}), ElementsAre("s1 AC", "s2 CE"));
}

TEST_F(Intake, AMissingOrEmptyBatchIsWrongUsage) {
  fs::create_directory(path("empty"));
  write("broken.zip", "PK");
  for (const char* batch : {"missing.zip", "empty", "broken.zip"}) {
    EXPECT_THAT(judge({"double", batch}), ElementsAre(HasSubstr(batch)));
    EXPECT_EQ(ran.status, 2);
  }
}

TEST_F(Intake, Canvas) {
  write("all/student1_LATE_123_456_Main-1.java", R"(public class Main {
    public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } })");
  write("all/student2_124_99_a.sh", kWrong);
  write("all/student2_124_100_a-1.sh", kRight);
  write("all/student2_124_101_report.pdf", "%PDF");
  write("all/student2_125_102_main.py", "import util\nprint(util.twice(int(input())))\n");
  write("all/student2_125_103_util-2.py", "def twice(n): return 2 * n\n");
  write("all/student4_126_text.html", "see my e-mail");
  write("first/old.sh", kWrong);
  zip("first", "all/학생_127_104_hw.zip");
  write("second/new.sh", kRight);
  zip("second", "all/학생_127_105_hw-1.zip");
  zip("all", "submissions.zip");
  EXPECT_THAT(judge({"double", "submissions.zip"}),
              ElementsAre("student1_123 AC", "student2_124 AC", "student2_125 AC",
                          "student4_126 CE", "학생_127 AC"));
  EXPECT_EQ(row(0)["student"]["id"], "123");
  EXPECT_EQ(row(0)["student"]["late"], true);
  EXPECT_EQ(row(1)["student"]["late"], false);
  EXPECT_THAT(ran.err, HasSubstr("a-1.sh replaces a.sh"));
}

TEST_F(Intake, Moodle) {
  write("all/Student One_11_assignsubmission_file_/a.sh", kRight);
  write("all/Student One_11_assignsubmission_onlinetext_/onlinetext.html", "hello");
  write("all/Student One_12_assignsubmission_file/a.sh", kHalf);
  write("all/학생_13_assignsubmission_file_a.sh", kRight);
  zip("all", "CS101-Lab 1.zip");
  EXPECT_THAT(judge({"double", "CS101-Lab 1.zip"}),
              ElementsAre("Student One_11 AC", "Student One_12 WA", "학생_13 AC"));
}

TEST_F(Intake, BlackboardsLastAttemptCounts) {
  write("all/Lab 1_s1_attempt_2024-01-30-10-00-00_first.sh", kWrong);
  write("all/Lab 1_s1_attempt_2024-01-31-09-00-00_second.sh", kRight);
  write("all/Lab 1_s1_attempt_2024-01-31-09-00-00.txt",
        "Name: Student One (s1)\r\nAssignment: Lab 1\r\n");
  write("all/Lab 1_s2_attempt_2024-01-31-09-00-00.txt", "Name: Student Two (s2)\r\n");
  EXPECT_THAT(judge({"double", "all"}), ElementsAre("s1 AC", "s2 CE"));
  EXPECT_EQ(row(0)["student"]["name"], "Student One");
}

TEST_F(Intake, GithubClassroomRowsCarryTheRostersIdentity) {
  write("hw-1-submissions/hw-1-login-a/a.sh", kRight);
  write("hw-1-submissions/hw-1-login-a/.git/hooks/b.sh", kWrong);
  write("hw-1-submissions/hw-1-not-login-b/a.sh", kRight);
  write("roster.csv",
        "identifier,github_username,github_id,name\nS1,Login-A,1,학생\nS2,login-b,2,\nS3,,,\n");
  EXPECT_THAT(judge({"double", "hw-1-submissions", "--roster", "roster.csv"}),
              ElementsAre("hw-1-login-a AC", "hw-1-not-login-b AC", "S2 SKIP", "S3 SKIP"));
  EXPECT_EQ(row(0)["student"]["id"], "S1");
  EXPECT_EQ(row(0)["student"]["name"], "학생");
  EXPECT_EQ(row(2)["score"], 0);
  EXPECT_THAT(ran.err, HasSubstr("hw-1-not-login-b matches nobody"));
}

TEST_F(Intake, TheTeachersOwnFilesInTheBatchAreNoSubmissions) {
  write("s1.sh", kRight);
  write("roster.csv", "username\ns1\n");
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(
        judge({"double", ".", "--roster", "roster.csv", "--csv", "out.csv", "--feedback", "notes"}),
        ElementsAre("s1.sh AC"));
  }
}

}  // namespace
}  // namespace gauntlet::test
