// Who gets which grade: teams, names, gradebooks, overrides and late penalties.
#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kCanvasBook =
    "Student,ID,Section,double (7)\nPoints Possible,,,10\n"
    "Student One,5001,A,\nStudent Two,5002,A,\nStudent Three,5003,A,\nStudent Four,5004,A,\n";

class Grades : public Classroom {
 protected:
  // One column of the filled-in book.csv, below its header.
  std::string fill(std::vector<std::string> arguments, std::size_t column) {
    arguments.insert(arguments.end(), {"--gradebook", "book.csv", "--csv", "-"});
    judge(arguments);
    std::vector<std::string> cells;
    for (const std::string& line : split_lines(ran.out))
      cells.push_back(split(line, ',').at(column));
    return cells.empty() ? ran.err : join({cells.begin() + 1, cells.end()}, "|");
  }

  std::string scores() const {
    std::vector<std::string> cells;
    for (const auto& item : results.at(results.contains("totals") ? "totals" : "submissions"))
      cells.push_back(replace_all(item["score"].dump(), ".0", ""));
    return join(cells, " ");
  }
};

TEST_F(Grades, CanvasTeamsShareAGradeOrElseNobodyGetsAZero) {
  write("d/red_5001_90001_main.sh", kRight);
  write("d/studentthree_5003_90002_main.sh", kHalf);
  write("book.csv", kCanvasBook);
  EXPECT_EQ(fill({"double", "d", "--roster", "book.csv"}, 3), "10|10||5|");
  EXPECT_THAT(ran.err, HasSubstr("may be that of teams"));
  write("groups.csv",
        "name,canvas_user_id,group_name\nStudent One,5001,Red\nStudent Two,5002,Red\n"
        "Student Three,5003,\nStudent Four,5004,Blue\n");
  EXPECT_EQ(fill({"double", "d", "--roster", "groups.csv"}, 3), "10|10|10|5|0");
  EXPECT_EQ(row(1)["student"]["team"], "Red");
}

TEST_F(Grades, CanvasColumnsMayBeInAnyOrder) {
  write("d/nickname_5001_90001_main.sh", kHalf);
  write("book.csv",
        "double (7),Section,SIS User ID,ID,Student\n10,,,,Points Possible\n"
        ",A,20240001,5001,Student One\n");
  EXPECT_EQ(fill({"double", "d"}, 0), "10|5");
}

TEST_F(Grades, NoTeamGetsTheGradeOfOneWithALikeName) {
  write("d/teamc_5001_901_main.sh", kRight);
  write("book.csv", "name,id,group,grade\nA,5001,Team C++,\nB,5002,team c++,\nC,5003,Team C#,\n");
  EXPECT_EQ(fill({"double", "d", "--roster", "book.csv"}, 3), "100|100|");
  write("m/Team 11_7_assignsubmission_file/main.sh", kRight);
  write("book.csv",
        "Identifier,Full name,Grade,Group\nParticipant 1,A,,Team 1-1\nParticipant 2,B,,Team 11\n"
        "Participant 3,C,,\"Lab A, Team 11\"\nParticipant 4,D,,Team 2\n");
  EXPECT_EQ(fill({"double", "m", "--roster", "book.csv"}, 2), "|100|100|0");
}

TEST_F(Grades, AGroupsWorkAmongStudentsOwnCostsNobodyAZero) {
  write("d/HW_Red_attempt_2026-01-02-03-04-05_main.sh", kRight);
  write("d/HW_u2_attempt_2026-01-02-03-04-05_main.sh", kRight);
  write("d/HW_u2_attempt_2026-01-03-03-04-05.txt", "Name: Student Two (u2)\nDid it arrive?\n");
  write("book.csv", "username,grade\nu1,\nu2,\n");
  EXPECT_EQ(fill({"double", "d", "--roster", "book.csv"}, 1), "|100");
  write("late.csv", "student,score\nu2,850\n");
  judge({"double", "d", "--overrides", "late.csv"});
  EXPECT_THAT(ran.err, HasSubstr("850 is more than full marks"));
}

TEST_F(Grades, ALabGroupSharesNoGrade) {
  write("d/studentone_5001_90001_main.sh", kRight);
  write("lab.csv", "id,name,group\n5001,Student One,A\n5002,Student Two,A\n");
  judge({"double", "d", "--roster", "lab.csv"});
  EXPECT_EQ(scores(), "100 0");
}

TEST_F(Grades, AMoodleTeamsNumberIsNoParticipantsInAnyLanguage) {
  write("d/Red_13_assignsubmission_file/main.sh", kRight);
  write("d/Blue_11_assignsubmission_file/main.sh", kHalf);
  const std::string rows =
      "@11,Student One,ok,Red,,10.00,Y,-\n@12,Student Two,ok,Red,,10.00,Y,-\n"
      "@13,Student Three,ok,Blue,,10.00,Y,-\n";
  for (const auto& [header, word] :
       {std::pair("Identifier,Full name,Status,Group,Grade,Maximum grade,Change,Last\n",
                  "Participant "),
        {"ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Zuletzt\n",
         "Teilnehmer/in"},
        {"識別子,氏名,状態,グループ,評点,最大評点,変更,最終\n", "参加者"}}) {
    write("book.csv", header + replace_all(rows, "@", word));
    EXPECT_EQ(fill({"double", "d"}, 4), "10|10|5") << header;
    EXPECT_EQ(fill({"double", "d", "--roster", "book.csv"}, 4), "10|10|5") << header;
  }
  write("book.csv", "Identifier,Full name,Grade\nParticipant 11,Student One,\nParticipant 12,B,\n");
  EXPECT_EQ(fill({"double", "d", "--roster", "book.csv"}, 2), "|");
}

TEST_F(Grades, AWorksheetsColumnsMayComeInAnyOrder) {
  write("d/Student One_11_assignsubmission_file/main.sh", kRight);
  write("d/Student Two_12_assignsubmission_file/main.sh", kHalf);
  write("book.csv",
        "Gewijzigd (cijfer),Hoogste,Staat,Cijfer,Naam,Kenmerk\n"
        "-,8.00,ok,,Student One,Deelnemer 11\n-,8.00,ok,,Student Two,Deelnemer 12\n");
  EXPECT_EQ(fill({"double", "d"}, 3), "8|4");
}

TEST_F(Grades, AGradebookThatTakesNoPointsStopsByName) {
  write("d/HW_u1_attempt_2026-01-02-03-04-05_main.sh", kHalf);
  write("book.csv", "Username,double [Total Pts: 10 Score] |42\nu1,Needs Grading\n");
  EXPECT_EQ(fill({"double", "d"}, 1), "5");
  EXPECT_THAT(fill({"double", "d", "--fail-fast"}, 1), HasSubstr("--fail-fast skips tests"));
  write("book.csv", "Username,double [Total Pts: 10 Letter] |42\nu1,\n");
  EXPECT_THAT(fill({"double", "d"}, 1), HasSubstr("is graded as Letter"));
  write("book.csv",
        "ID,Nom,Statut,Note,Barème,Modifiable,Date\nParticipant1,A,ok,,\"Non\nOui\",Oui,-\n");
  EXPECT_THAT(fill({"double", "d"}, 1), HasSubstr("is graded on a scale"));
}

TEST_F(Grades, ShardsThatSkippedTestsFillNoGradebook) {
  write("d/u1.sh", kWrong);
  write("book.csv", "username,grade\nu1,\n");
  run({"judge", "double", "d", "--fail-fast", "--shard", "1/1", "--json", "1.json"});
  ran = run({"judge", "merge", "1.json", "--gradebook", "book.csv", "--csv", "up.csv"});
  EXPECT_THAT(ran.err, HasSubstr("without --fail-fast"));
  EXPECT_FALSE(exists("up.csv"));
}

TEST_F(Grades, NamesSurviveMacsAndWindows) {
  write("d/E\u0301le\u0300ve Un.sh", kRight);
  write("w/Xbung\\main.sh", ". \"${0%/*}/util.sh\"\n");
  write("w/Xbung\\util.sh", kHalf);
  zip("w", "w.zip");
  // Without the flag that says that its names are UTF-8.
  std::string bytes = replace_all(read("w.zip"), "Xbung",
                                  "\x9a"
                                  "bung");
  for (const auto& [mark, flags] : {std::pair("PK\3\4", 7), {"PK\1\2", 9}}) {
    for (std::size_t at = 0; (at = bytes.find(mark, at)) != bytes.npos; ++at) bytes[at + flags] = 0;
  }
  write("d/u2.zip", bytes);
  write("book.csv", "name,grade\nÉlève Un,\nu2,\n");
  EXPECT_EQ(fill({"double", "d"}, 1), "100|50");
}

TEST_F(Grades, ANumberInACanvasNameMayBeTheStudentsOwn) {
  write("d/one_5001_90001_lab-3.c", "#include \"lab-3.h\"\nint main() { go(); }\n");
  write("d/one_5001_90002_lab-3-1.h",
        "#include <stdio.h>\nvoid go() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }\n");
  write("d/two_5002_90003_part-1.c", "int f();\nint main() { return f(); }\n");
  write("d/two_5002_90004_part-2.c", "int f() { return 0; }\n");
  EXPECT_THAT(run({"judge", "double", "d", "--dry-run"}).out,
              AllOf(HasSubstr("lab-3.h"), HasSubstr("part-1.c, part-2.c")));
  write("e/one_5001_90001_lab-1-1.sh", kRight);
  write("e/one_5001_90002_lab-2.sh", kHalf);
  write("hw.yaml",
        "problems:\n- {problem: double, match: lab-1.sh}\n- {problem: double, match: lab-2.sh}\n");
  judge({"hw.yaml", "e"});
  EXPECT_EQ(scores(), "150");
}

TEST_F(Grades, OverridesAndPenaltiesReachEveryReportAlsoThroughShards) {
  write("d/studentone_LATE_5001_90001_main.sh", kRight);
  write("d/studenttwo_LATE_5002_90002_main.sh", kRight);
  write("d/studentthree_5003_90003_main.sh", kWrong);
  write("book.csv", kCanvasBook);
  write("hw.yaml", "name: double\nproblems: [double]\nlate: 10%\noverrides: changes.csv\n");
  write("changes.csv",
        "Student;Score;Extension;Reason\n5002;;yes;asked early\nThree, Student;72,5;;by hand\n"
        "5004;EX;;in hospital\n");
  EXPECT_EQ(fill({"hw.yaml", "d", "--roster", "book.csv"}, 3), "10|9|10|7.25|EX");

  for (const std::string shard : {"1", "2"}) {
    run({"judge", "hw.yaml", "d", "--roster", "book.csv", "--shard", shard + "/2", "--json",
         shard + ".json"});
  }
  ran = run({"judge", "merge", "1.json", "2.json", "--csv", "r.csv", "--junit", "r.xml", "--json",
             "r.json"});
  for (const std::string& report : {ran.out, read("r.csv"), read("r.xml"), read("r.json")}) {
    EXPECT_THAT(report, AllOf(HasSubstr("late: 10% off"), HasSubstr("extension (asked early)"),
                              HasSubstr("score set to 72.5 (by hand)"),
                              HasSubstr("excused (in hospital)")));
  }
  write("changes.csv", "student,score\n5001,1\n");
  run({"judge", "hw.yaml", "d", "--roster", "book.csv", "--shard", "2/2", "--json", "2.json"});
  EXPECT_THAT(run({"judge", "merge", "1.json", "2.json"}).err, HasSubstr("their overrides"));
}

TEST_F(Grades, LateDaysCountFromTheDueTimeOrTheExtension) {
  for (const char* name : {"u1_attempt_2026-01-31-23-59-30", "u2_attempt_2026-02-01-00-00-01",
                           "u3_attempt_2026-02-03-12-00-00", "u4_attempt_2026-03-01-12-00-00"}) {
    write("d/HW_" + std::string(name) + "_main.sh", kRight);
  }
  write("hw.yaml", "problems: [double]\nlate: {due: 2026-01-31 23:59, per_day: 10%, most: 50%}\n");
  judge({"hw.yaml", "d"});
  EXPECT_EQ(scores(), "100 90 70 50");
  write("o.csv", "student,extension\nu3,2 days\nu4,2026-03-01\n");
  judge({"hw.yaml", "d", "--overrides", "o.csv"});
  EXPECT_EQ(scores(), "100 90 90 100");
  // As a spreadsheet saves the same without a date format, and as an East Asian keyboard types it.
  write("o.csv", "student,extension,submitted\nu2,,46053.99930556\nｕ３,２ days,\nu4,46082,\n");
  judge({"hw.yaml", "d", "--overrides", "o.csv"});
  EXPECT_EQ(scores(), "100 100 90 100");
  for (const char* rows : {"u2,31/01/2026\nu3,03/02/2026\nu4,01/03/2026\nTotal,3\n",
                           "u2,1/31/2026\nu3,2/3/2026 13:00\nu4,3/1/2026\n"}) {
    write("o.csv", "student,extension\n" + std::string(rows));
    judge({"hw.yaml", "d", "--overrides", "o.csv"});
    EXPECT_EQ(scores(), "100 90 100 100") << rows;
  }
  write("c/one_LATE_5001_90001_main.sh", kRight);
  EXPECT_THAT(judge({"hw.yaml", "c"}), ElementsAre(HasSubstr("nothing says by how much")));
}

TEST_F(Grades, AnOverrideSetsOneProblemOrTheTotal) {
  write("d/u1/a.sh", kHalf);
  write("d/u2/a.sh", kHalf);
  write("hw.yaml",
        "problems:\n- {problem: double, name: A, match: a.sh}\n- {problem: double, name: B, match: "
        "b.sh}\n");
  write("o.csv", "student,problem,score\nu1,b,30\nu2,,90%\n");
  judge({"hw.yaml", "d", "--overrides", "o.csv"});
  EXPECT_EQ(scores(), "80 180");
  for (const auto& [text, cause] :
       {std::pair("student,score\nu9,1\n", "o.csv:2: 'u9' is none of the students"),
        {"student,scor\nu1,1\n", "did you mean 'score'"},
        {"student,score\nu1,7,5\n", "under no heading"},
        {"student,extension\nu1,01/02/2026\n", "cannot read '01/02/2026'"},
        {"student,score\nu1,1\nU1,2\n", "an earlier row"},
        {"student,problem,score\nu1,C,1\n", "there is no problem 'C'"}}) {
    write("o.csv", text);
    EXPECT_THAT(judge({"hw.yaml", "d", "--overrides", "o.csv"}), ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(ran.out, Not(HasSubstr("u1")));
  }
}

}  // namespace
}  // namespace gauntlet::test
