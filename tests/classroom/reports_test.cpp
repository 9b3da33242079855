#include <pugixml.hpp>

#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Reports = Classroom;

TEST_F(Reports, ALearnerSeesTheFirstFailureInFull) {
  write("half.sh", kHalf);
  write("broken.c", "int main() { return missing; }");
  judge({"double", "half.sh", "broken.c"});
  EXPECT_THAT(ran.out, ContainsRegex("half.sh +WA +50 +1/2"));
  EXPECT_THAT(ran.out, AllOf(HasSubstr("half.sh: WA on 2\n"), HasSubstr("25"),
                             HasSubstr("input:\n    5\n")));
  EXPECT_THAT(ran.out, HasSubstr("undeclared"));
}

TEST_F(Reports, AClassGetsOneRowEach) {
  for (int i = 1; i <= 6; ++i)
    write("class/s" + std::to_string(i) + ".sh", i <= 4 ? kRight : kHalf);
  judge({"double", "class"});
  EXPECT_THAT(ran.out, ContainsRegex("s6.sh +WA +50 +1/2[^\n]*25"));
  EXPECT_THAT(ran.out, HasSubstr("6 submissions: 4 AC, 2 WA"));
  EXPECT_THAT(ran.out, Not(HasSubstr("input:")));
}

TEST_F(Reports, JsonCanGoToStandardOutput) {
  write("half.sh", kHalf);
  const nlohmann::json report =
      nlohmann::json::parse(run({"judge", "double", "half.sh", "--json", "-"}).out);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["max_score"], 100);
  for (const char* key :
       {"name", "verdict", "cpu_ms", "wall_ms", "memory_kib", "cached", "message"}) {
    EXPECT_TRUE(report["submissions"][0]["tests"][1].contains(key)) << key;
  }
}

TEST_F(Reports, AReportThatCannotBeWrittenStopsTheRunBeforeItStarts) {
  write("a.sh", kRight);
  write("book.csv", "username,grade\na,\n");
  for (const char* options :
       {"--csv double", "--html a.sh/report.html", "--junit a.sh", "--feedback a.sh",
        "--csv x --html x", "--gradebook book.csv", "--gradebook book.csv --csv book.csv",
        "--gradebook missing.csv --csv x"}) {
    ran = run(split_words(std::string("judge double a.sh ") + options));
    EXPECT_EQ(ran.status, 2) << options << ran;
    EXPECT_EQ(ran.out, "");
  }
  EXPECT_EQ(read("a.sh"), kRight);
}

TEST_F(Reports, NamesAndOutputStayText) {
  write("class/=1+1,\"<b>\x1b[31m.sh", kUnruly);
  write("class/@a.sh", std::string(kUnruly) + " >&2; exit 1");
  write("class/b.pdf", "");
  judge({"double", "class", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html", "--feedback",
         "notes"});
  for (const std::string& text : {ran.out, ran.err, read("r.csv"), read("r.xml"), read("r.html")}) {
    EXPECT_EQ(text.find_first_of("\x1b\x01\xff"), std::string::npos) << text;
  }
  EXPECT_THAT(read("r.csv"), AllOf(HasSubstr("\n\"'=1+1,\"\"<b>"), HasSubstr("\n'@a.sh,")));
  EXPECT_THAT(read("r.html"), AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<b>\\x1b"))));
  EXPECT_EQ(list_folder(path("notes")).size(), 3);

  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file(path("r.xml").c_str()));
  EXPECT_EQ(xml.child("testsuites").attribute("tests").as_int(), 5);
  EXPECT_EQ(xml.select_nodes("//testcase/failure").size(), 5);
  EXPECT_THAT(xml.select_node("//failure[@type='RE']").node().text().get(),
              HasSubstr("</script><img"));
}

TEST_F(Reports, FeedbackRevealsOnlyPublicGroups) {
  write("open/1.in", "111\n");
  write("open/1.ans", "222\n");
  write("closed/secretname.in", "31337\n");
  write("closed/secretname.ans", "62674\n");
  write("p.yaml",
        "tests:\n  sample: {files: open, public: true}\n  secretgroup: {files: closed}\n");
  write("class/echo.sh", "cat");
  write("class/crash.sh", "cat >&2; exit 1");
  EXPECT_THAT(judge({"p.yaml", "class", "--feedback", "notes"}),
              ElementsAre("crash.sh RE", "echo.sh WA"));
  for (const char* name : {"notes/echo.sh.txt", "notes/crash.sh.txt"}) {
    EXPECT_THAT(read(name), AllOf(HasSubstr("sample/1"), HasSubstr("111"),
                                  HasSubstr("Hidden tests: 0 of 1 passed")));
    EXPECT_THAT(read(name), Not(ContainsRegex("31337|62674|secret")));
  }
}

TEST_F(Reports, AJudgeErrorIsNobodysZero) {
  write("class/student1_101_1_a.sh", kHalf);
  write("class/student2_102_2_a.hs", "main = return ()");
  write("book.csv", "Student,ID,Section,Double (9)\nPoints Possible,,,10\na,101,A,\nb,102,A,\n");
  judge({"double", "class", "--gradebook", "book.csv", "--csv", "upload.csv"});
  EXPECT_GE(ran.status, 2);
  EXPECT_TRUE(row(1)["score"].is_null());
  EXPECT_THAT(read("upload.csv"), HasSubstr("a,101,A,5\nb,102,A,\n"));
}

TEST_F(Reports, ALinkErrorIsHeadlinedByItsName) {
  write("error.c", "int helper(void);\nint main(void) { return helper(); }\n");
  judge({"double", "error.c", "--csv", "r.csv"});
  EXPECT_THAT(read("r.csv"), ContainsRegex(",undefined (reference to .|symbol: )helper"));
}

TEST_F(Reports, SkippedSubmissionsCountBeforeTheReferenceIsDoubted) {
  for (int i = 1; i <= 8; ++i) {
    write("class/s" + std::to_string(i) + ".sh", i <= 3 ? kHalf : "echo 10" + std::to_string(i));
  }
  judge({"double", "class", "--fail-fast"});
  EXPECT_THAT(ran.err, Not(HasSubstr("may be wrong")));
}

}  // namespace
}  // namespace gauntlet::test
