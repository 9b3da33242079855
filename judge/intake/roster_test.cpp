#include "judge/intake/roster.h"

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "judge/intake/identity.h"

namespace gauntlet::judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Roster roster_of(std::string_view bytes) {
  const TempDir folder;
  write_file(folder.path() / "class.csv", bytes);
  return read_roster(folder.path() / "class.csv");
}

std::vector<std::string> listed(std::string_view bytes) {
  std::vector<std::string> students;
  for (const Roster::Entry& entry : roster_of(bytes).entries) {
    students.push_back(entry.student.id + "|" + entry.student.name);
  }
  return students;
}

// The id of each student's entry, or "-".
std::vector<std::string> found(std::string_view bytes, const std::vector<Student>& students) {
  const Roster roster = roster_of(bytes);
  std::vector<std::string> ids;
  for (const auto& match : identify(students, roster))
    ids.push_back(match ? roster.entries[*match].student.id : "-");
  return ids;
}

Student file(std::string stem) { return {.account = std::move(stem)}; }
Student from(std::string system, const std::string& account, std::string name) {
  return {.id = account, .name = std::move(name), .system = std::move(system), .account = account};
}

TEST(Roster, ReadsTheSameHoweverItWasSaved) {
  for (const char* bytes :
       {"id,name\n1,\"Family, Given\"\n2,학생\n",
        "\xef\xbb\xbfID,Name\r\n1,\"Family, Given\"\r\n2,학생",
        "id;name\n1.0;Family, Given\n2;학생\n", "id\tname\r1\tFamily, Given\r2\t학생\r",
        "sep=;\nStudents;\nCS 101, autumn;\n;\nStudent ID; Full name ;Section\n\n1;Family, "
        "Given;A\n;;\n2;학생\n",
        "```csv\nid,name\n1,\"Family, Given\"\n2,학생\n```\n",
        "No.,이름,학번\n1,\"Family, Given\",1\n2,학생,2\n2,학생,2\n"}) {
    EXPECT_THAT(listed(bytes), ElementsAre("1|Family, Given", "2|학생")) << bytes;
  }
  EXPECT_THAT(listed("Last name,First name,Email\nFamily,Given,s1@example.edu\n"),
              ElementsAre("s1@example.edu|Given Family"));
  EXPECT_THAT(listed("student1\nstudent2\n"), ElementsAre("|student1", "|student2"));
}

TEST(Roster, NamesTheCauseOfWhatItCannotRead) {
  const auto expect_refused = [](std::string_view bytes, const std::string& words) {
    EXPECT_THAT([&] { roster_of(bytes); }, ThrowsMessage<UserError>(HasSubstr(words)));
  };
  expect_refused("id,name\n1,\xc7\xd0\xbb\xfd\n", "class.csv:2: the file's encoding is not UTF-8");
  expect_refused({"\xff\xfei\0d\0", 6}, "UTF-16");
  expect_refused("PK\x03\x04", "workbook");
  expect_refused("id,name\n1,a\n2,\"b\n3,c\n", "class.csv:3: a quote is never closed");
  expect_refused("id,name\n2,\"b\n3,\"c\"\n", "is a quote missing?");
  expect_refused("a,b\n1,2\n", "no column says who");
  expect_refused("id,name\n", "no students");
}

TEST(Identity, FindsFilesByIdentifierMailboxOrName) {
  EXPECT_THAT(
      found("id,name,email\n42,Élève Un,\n20240002,학생,\n3,x,student3@example.edu\n4,y,\n",
            {file("0042"), file("un_élève"), file("hw_20240002_v2"),
             file("\u1112\u1161\u11a8\u1109\u1162\u11bc"), file("Student3"), file("part_4")}),
      ElementsAre("42", "42", "20240002", "20240002", "3", "-"));
}

TEST(Identity, TakesOnlyWhatTheClassSharesOffARepositorysName) {
  EXPECT_THAT(
      found("identifier,github_username,github_id,name\nS1,one,1,\nS2,x-two,2,\nS3,two,3,\nS4,four,"
            "4,\n",
            {file("hw-1-one"), file("hw-1-x-two"), file("hw-1-two"), file("hw-1-not-four")}),
      ElementsAre("S1", "S2", "S3", "-"));
}

TEST(Identity, NeverGuessesBetweenNamesakes) {
  const std::vector<Student> namesakes = {from("canvas", "11", "familygiven"),
                                          from("canvas", "12", "familygiven")};
  EXPECT_THAT(found("id,name\n12,Given Family\n11,Given Family\n", namesakes),
              ElementsAre("11", "12"));
  EXPECT_THAT(found("id,name\nS1,Given Family\nS2,Given Family\n", namesakes),
              ElementsAre("-", "-"));
  EXPECT_THAT(found("id,name\nS1,Given Family\n", namesakes), ElementsAre("-", "-"));
  EXPECT_THAT(found("Student,ID,Section\n\"Family, Given\",13,A\n", {namesakes[0]}),
              ElementsAre("-"));
}

TEST(Identity, ACourseSystemsNumberIsNotTheRostersId) {
  EXPECT_THAT(found("id,name\n1,Student A\n2,Student B\n",
                    {from("moodle", "2", "Student A"), from("moodle", "1", "Student C"),
                     from("canvas", "1", "bstudent")}),
              ElementsAre("1", "-", "2"));
}

}  // namespace
}  // namespace gauntlet::judge
