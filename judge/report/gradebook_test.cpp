#include "judge/report/gradebook.h"

#include <gmock/gmock.h>

#include "core/base/files.h"

namespace gauntlet::judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

SubmissionResult graded(const std::string& system, const std::string& account,
                        std::optional<double> score, Verdict verdict = Verdict::kWA) {
  return {.name = "from " + account,
          .student = {.id = account, .system = system, .account = account},
          .verdict = score ? verdict : Verdict::kJE,
          .score = score};
}

Gradebook::Filled fill(std::string_view bytes, std::vector<SubmissionResult> submissions,
                       const std::string& column = "") {
  const TempDir folder;
  write_file(folder.path() / "book.csv", bytes);
  return Gradebook(folder.path() / "book.csv", column, "hw3")
      .fill({{.max_score = 100, .submissions = std::move(submissions)}});
}

TEST(Gradebook, ChangesNothingInCanvassButTheGrades) {
  const std::string top =
      "\xef\xbb\xbfStudent,ID,SIS User ID,Section,HW 2 (7),HW 3 (8),Final Score\r\n"
      ",,,,,Manual Posting,\r\n"
      "    Points Possible,,,,5.00,20.00,(read only)\r\n";
  const Gradebook::Filled filled =
      fill(top +
               "\"One, "
               "Student\",1,\"007\",A,4,,1\r\nb,2,,A,4,9.00,1\r\nc,3,,A,4,EX,1\r\nd,4,,A,4,17,1\r\n"
               "e,5,,A,4,,1\r\nf,6,,A,4,3,1\r\ng,7,,A",
           {graded("canvas", "1", 87.5), graded("canvas", "2", {}), graded("canvas", "3", 100),
            graded("canvas", "4", 0, Verdict::kSkip), graded("canvas", "5", 0, Verdict::kSkip),
            graded("canvas", "7", 100), graded("canvas", "99", 100)});
  EXPECT_EQ(
      filled.text,
      top +
          "\"One, "
          "Student\",1,\"007\",A,4,17.5,1\r\nb,2,,A,4,,1\r\nc,3,,A,4,EX,1\r\nd,4,,A,4,17,1\r\n"
          "e,5,,A,4,0,1\r\nf,6,,A,4,3,1\r\ng,7,,A,,20");
  EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("from 99 matches no row")));
}

TEST(Gradebook, FillsMoodlesWorksheetInItsOwnNumberFormat) {
  const std::string top =
      "Identifier;\"Full name\";Grade;\"Maximum Grade\";\"Feedback comments\"\n";
  EXPECT_EQ(
      fill(top + "\"Participant 11\";학생;;10,00;\"a\nb\"\n", {graded("moodle", "11", 25)}).text,
      top + "\"Participant 11\";학생;\"2,5\";10,00;\"a\nb\"\n");
}

TEST(Gradebook, LeavesTheChoiceBetweenTwoSubmissionsToTheTeacher) {
  SubmissionResult second = graded("", "student1", 70);
  second.name = "another";
  const std::string bytes = "username,grade\nstudent1,\n";
  const Gradebook::Filled filled = fill(bytes, {graded("", "student1", 50), second});
  EXPECT_EQ(filled.text, bytes);
  EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("are one student's")));
  second.message = "nothing to run: only a PDF";
  EXPECT_EQ(fill(bytes, {second, graded("", "student1", 50)}).text,
            "username,grade\nstudent1,50\n");
}

TEST(Gradebook, NeverGuessesAtAColumnThatHoldsGrades) {
  const std::vector<SubmissionResult> one = {graded("canvas", "1", 50)};
  const std::string top = "Student,ID,Section,Quiz (7)\n";
  EXPECT_EQ(fill(top + "a,1,A,\n", one).text, top + "a,1,A,50\n");
  EXPECT_THAT([&] { fill(top + "a,1,A,4\n", one); },
              ThrowsMessage<UserError>(HasSubstr("--gradebook-column one of 'Quiz (7)'")));
  EXPECT_EQ(fill(top + "a,1,A,4\n", one, "quiz").text, top + "a,1,A,50\n");
}

}  // namespace
}  // namespace gauntlet::judge
