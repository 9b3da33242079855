#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

class Assignments : public Classroom {
 protected:
  Assignments() {
    write("zero/1.in", "7\n");
    write("zero/1.ans", "0\n");
    write("hw.yaml", R"(problems:
  - {problem: double, match: "Ex1*", points: 30}
  - {problem: zero, match: "Ex10*", points: 70}
)");
  }
};

TEST_F(Assignments, GiveOneTableOfTotals) {
  write("class/s1/Ex1.sh", kRight);
  write("class/s1/ex10_final.sh", kWrong);
  write("class/s2/Ex1/main.sh", kHalf);
  write("class/s2/Ex10/main.sh", kWrong);
  write("class/s3/Ex10.sh", kWrong);
  write("class/s3/Exercise1.sh", kRight);
  EXPECT_THAT(judge({"hw.yaml", "class", "--csv", "totals.csv"}),
              ElementsAre("s1 AC", "s2 WA", "s3 SKIP"));
  EXPECT_THAT(verdicts(results["runs"][1]), ElementsAre("s1 AC", "s2 AC", "s3 AC"));
  EXPECT_EQ(results["runs"][0]["max_score"], 30);
  EXPECT_EQ(results["totals"][1]["score"], 85);
  EXPECT_THAT(ran.err, HasSubstr("s3: no problem matches Exercise1.sh"));
  EXPECT_THAT(ran.out, ContainsRegex("s2 +WA +15 +AC +70 +85"));
  EXPECT_THAT(read("totals.csv"), HasSubstr("s3,,,,PART,70,100,SKIP,0,\"no program matches Ex1*;"));
}

TEST_F(Assignments, AProgramGetsTheFilesThatItMentions) {
  write("class/s1/Ex1.c",
        "#include <stdio.h>\n#include \"util.h\"\nint main() { int n; scanf(\"%d\", &n); "
        "printf(\"%d\", twice(n)); }");
  write("class/s1/util.h", "int twice(int n);");
  write("class/s1/util.c", "int twice(int n) { return 2 * n; }");
  write("class/s1/scratch.c", "unfinished");
  write("class/s1/Ex10.c", "unfinished too");
  EXPECT_THAT(judge({"hw.yaml", "class"}), ElementsAre("s1 AC"));
  EXPECT_THAT(verdicts(results["runs"][1]), ElementsAre("s1 CE"));
}

TEST_F(Assignments, DryRunShowsTheMatchesAndRunsNothing) {
  write("class/student1_LATE_123_1_Ex1-1.sh", kRight);
  write("class/student1_LATE_123_2_notes.sh", kRight);
  ran = run({"judge", "hw.yaml", "class", "--dry-run", "--csv", "out.csv"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, ContainsRegex("student1 \\(123\\), late +double +Ex1.sh\n"));
  EXPECT_THAT(ran.out, ContainsRegex("zero +\\(no program matches Ex10"));
  EXPECT_FALSE(exists("out.csv"));
}

TEST_F(Assignments, WithoutMatchAProblemTakesFilesOfItsOwnName) {
  write("contest.yaml", "problems: [double, zero]\n");
  write("teams/t1/double.sh", kRight);
  write("teams/t1/ZERO.sh", kWrong);
  EXPECT_THAT(judge({"contest.yaml", "teams"}), ElementsAre("t1 AC"));
  EXPECT_EQ(results["totals"][0]["score"], 200);
}

TEST_F(Assignments, MistakesAreLocated) {
  write("a.sh", kRight);
  for (const auto& [text, words] :
       {std::pair{"problems:\n  - {problem: double, pionts: 3}",
                  "hw.yaml:2:23: unknown key 'pionts'; did you mean 'points'?"},
        {"problems:\n  - problem: triple", "hw.yaml:2:14: there is no problem at triple"},
        {"problems: [double]\nmatrix: {seed: [1]}", "judge sweep"},
        {"format: 2\nproblems: [double]", "format 2 is newer"}}) {
    write("hw.yaml", text);
    EXPECT_THAT(judge({"hw.yaml", "a.sh"}), ElementsAre(HasSubstr(words)));
    EXPECT_EQ(ran.status, 2);
  }
}

}  // namespace
}  // namespace gauntlet::test
