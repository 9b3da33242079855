#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Sources : public Classroom {
 protected:
  std::vector<std::string> written() const {
    std::vector<std::string> names;
    for (const fs::path& file : list_files(path("out"))) {
      names.push_back(file.lexically_relative(path("out")).string());
    }
    return names;
  }
};

TEST_F(Sources, AreTheGradedFilesInAFolderForEachStudent) {
  write("class/student1_101_1_main.sh", kWrong);
  write("class/student1_101_2_main-1.sh", kRight);
  write("class/student2_102_3_main.c", "int main() { return missing; } // caf\xe9\r\n");
  write("class/student3_103_4_essay.pdf", "");
  zip("class", "class.zip");
  judge({"double", "class.zip", "--sources", "out"});
  EXPECT_THAT(written(), ElementsAre("student1_101/main.sh", "student2_102/main.c"));
  EXPECT_EQ(read("out/student1_101/main.sh"), kRight);
  EXPECT_EQ(read("out/student2_102/main.c"), "int main() { return missing; } // caf\xe9\r\n");
  EXPECT_FALSE(row(0).contains("files"));
}

TEST_F(Sources, OfAnAssignmentHaveAFolderForEachProblem) {
  write("hw.yaml",
        "problems: [{problem: double, name: one, match: a.sh}, {problem: double, name: two, match: "
        "b.sh}]\n");
  for (const char* file : {"class/s1/a.sh", "class/s1/b.sh", "class/s2/b.sh"}) write(file, kRight);
  for (const char* shard : {"1/2", "2/2"})
    judge({"hw.yaml", "class", "--sources", "out", "--shard", shard});
  EXPECT_THAT(written(), ElementsAre("s1/one/a.sh", "s1/two/b.sh", "s2/two/b.sh"));
}

TEST_F(Sources, OfATeamAreWrittenOnce) {
  write("class/red/a.sh", kRight);
  write("class/blue/a.sh", kHalf);
  write("roster.csv", "username,group\ns1,red\ns2,red\ns3,blue\n");
  EXPECT_EQ(judge({"double", "class", "--roster", "roster.csv", "--sources", "out"}).size(), 3);
  EXPECT_THAT(written(), ElementsAre("blue/a.sh", "red/a.sh"));
}

TEST_F(Sources, ReplaceOnlyWhatJudgeWroteAndNobodyChanged) {
  write("class/s1/old.sh", kWrong);
  write("class/s2/a.sh", kRight);
  judge({"double", "class", "--sources", "out"});
  fs::rename(path("class/s1/old.sh"), path("class/s1/new.sh"));
  judge({"double", "class", "--sources", "out"});
  EXPECT_THAT(written(), ElementsAre("s1/new.sh", "s2/a.sh"));

  write("out/s2/.remarks", "the teacher's own");
  write("mine/s1/new.sh", "the teacher's own");
  for (const char* folder : {"out", "mine", "class"}) {
    judge({"double", "class", "--sources", folder});
    EXPECT_EQ(ran.status, 2) << folder;
    EXPECT_THAT(ran.err, HasSubstr("--sources: cannot write"));
    EXPECT_EQ(ran.out, "");
  }
  EXPECT_TRUE(exists("out/s2/.remarks"));
  EXPECT_EQ(read("mine/s1/new.sh"), "the teacher's own");
  EXPECT_EQ(read("class/s1/new.sh"), kWrong);
}

TEST_F(Sources, OnThePageAreBoundedAndCodeComesFirst) {
  write("class/s1/a_table.txt", std::string(300'000, '7') + "the table's end");
  write("class/s1/main.sh", "echo the code");
  write(
      "class/s2/main.ipynb",
      R"json({"cells": [{"cell_type": "code", "source": ["print(4)"], "outputs": ["a picture"]}]})json");
  judge({"double", "class", "--html", "r.html"});
  EXPECT_THAT(read("r.html"), HasSubstr("echo the code"));
  EXPECT_THAT(read("r.html"), testing::AllOf(HasSubstr("print(4)"), Not(HasSubstr("a picture"))));
  EXPECT_THAT(read("r.html"), Not(HasSubstr("the table's end")));
}

}  // namespace
}  // namespace gauntlet::test
