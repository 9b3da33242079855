#include "judge/intake/course_names.h"

#include <gmock/gmock.h>

namespace gauntlet::judge {
namespace {

using testing::Each;
using testing::ElementsAre;

std::vector<std::string> read(const std::vector<std::string>& names) {
  std::vector<std::string> texts;
  for (const std::optional<CourseName>& name : read_course_names(names)) {
    texts.push_back(name ? name->student.account + "|" + name->student.name + "|" + name->original +
                               (name->student.late ? "|late" : "")
                         : "plain");
  }
  return texts;
}

TEST(CourseNames, Canvas) {
  EXPECT_THAT(read({"student1_LATE_123_456_Main-1.java", "학생_124_457_my_1_2_file.py",
                    "student3_125_text.html", "LATE_anon_x1Y2z_458_a.c", "student5_126_459_1_a.c"}),
              ElementsAre("123|student1|Main-1.java|late", "124|학생|my_1_2_file.py",
                          "125|student3|text.html", "anon_x1Y2z||a.c|late", "126|student5|1_a.c"));
}

TEST(CourseNames, Moodle) {
  EXPECT_THAT(
      read({"Student One_11_assignsubmission_file", "학생 둘_12_assignsubmission_file_",
            "Participant_13_assignsubmission_file_my_a.c",
            "Student One_11_assignsubmission_onlinetext"}),
      ElementsAre("11|Student One|", "12|학생 둘|", "13|Participant|my_a.c", "11|Student One|"));
}

TEST(CourseNames, BlackboardUsernamesMayHoldUnderscores) {
  EXPECT_THAT(read({"Lab_1 A_a_student_attempt_2024-01-31-23-59-00_my_a.c",
                    "Lab_1 A_b_student_attempt_2024-01-31-23-59-00.txt"}),
              ElementsAre("a_student||my_a.c", "b_student||"));
}

TEST(CourseNames, OrdinaryNamesAreNotTakenForOneStudents) {
  EXPECT_THAT(read({"hw_1_20240001_a.c", "hw_1_20240002_b.c"}), Each("plain"));
  EXPECT_THAT(read({"lab_2024_01_student1.py", "lab_2024_01_student2.py"}), Each("plain"));
  EXPECT_THAT(read({"a.c", "a_1.c", "a_1_2.c", "_", "", "x_attempt_2024.c", "A_100_200_b.c"}),
              Each("plain"));
}

TEST(CourseNames, CopyMarks) {
  for (const char* name :
       {"Main.java", "Main-1.java", "Main-1-12.java", "Main (2).java", "Main(1)-1.java"}) {
    EXPECT_EQ(without_copy_marks(name), "Main.java");
  }
  for (const char* name : {"hw-2024.c", "-1.c", "a-b.c", "a-.c", "()", ""})
    EXPECT_EQ(without_copy_marks(name), name);
}

}  // namespace
}  // namespace gauntlet::judge
