// Checkers, interactors and points in our own problem files.
#include "tests/checkers/judged.h"

namespace gauntlet::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// A problem whose one test has the input 3 and the answer 6.
class Checkers : public testing::Test {
 protected:
  Checkers() {
    workspace.write("cases/1.in", "3\n");
    workspace.write("cases/1.ans", "6\n");
  }

  Judged judge(const std::string& settings, const std::string& script) const {
    workspace.write("p.yaml", "tests:\n  main: {files: cases}\n" + settings + "\n");
    return judged_script(workspace, "p.yaml", script);
  }

  Judged judge_with(const std::string& options, const std::string& checker,
                    const std::string& script = "echo 7") const {
    workspace.write("check.sh", checker + "\n");
    return judge("checker: {program: check.sh, " + options + "}", script);
  }

  Workspace workspace;
};

TEST_F(Checkers, EachProtocolGetsItsFilesInItsOwnOrder) {
  const std::map<std::string, std::string> checkers = {
      {"testlib", R"(cat "$1" "$2" "$3" | xargs >&2; exit 1)"},
      {"cms", R"(cat "$1" "$3" "$2" | xargs >&2; echo 0)"},
      {"kattis", R"(cat "$1" - "$2" | xargs > "$3judgemessage.txt"; exit 43)"}};
  for (const auto& [protocol, checker] : checkers) {
    const Judged result = judge_with("protocol: " + protocol, checker);
    EXPECT_EQ(result.verdict, "WA") << result;
    EXPECT_EQ(result.message, "3 7 6\n") << protocol;
  }
}

TEST_F(Checkers, GiveVerdictsAndPartialScores) {
  struct Row {
    std::string options, checker, verdict;
    double score;
  };
  for (const Row& row : std::vector<Row>{
           {"protocol: testlib", "exit 0", "AC", 100},
           {"protocol: testlib", "exit 2", "WA", 0},
           {"protocol: testlib", "echo points 0.25 close >&2; exit 7", "WA", 25},
           {"protocol: testlib", "echo points 1 >&2; exit 7", "AC", 100},
           {"out_of: 10", "echo 'partially correct (3) close' >&2; exit 3", "WA", 30},
           {"out_of: 10", "echo 'partially correct (0)' >&2; exit 0", "WA", 0},
           {"protocol: cms", "echo 1.0; echo translate:success >&2", "AC", 100},
           {"protocol: cms", "echo 0.5", "WA", 50},
           {"protocol: kattis, args: [42]", R"(exit "$4")", "AC", 100},
           {"protocol: kattis", R"(echo 0.75 > "$3score_multiplier.txt"; exit 42)", "AC", 75}}) {
    const Judged result = judge_with(row.options, row.checker);
    EXPECT_EQ(result.verdict, row.verdict) << row.checker << result;
    EXPECT_EQ(result.score, row.score) << row.checker;
  }
}

TEST_F(Checkers, WhatElseTheyPrintChangesNoScore) {
  struct Row {
    std::string protocol, checker, output;
    std::optional<double> score;
  };
  for (const Row& row : std::vector<Row>{
           {"testlib", "echo 'k=2 partially correct (0) poor'; exit 0", "", 0},
           {"testlib", "echo ok so far; echo 'partially correct (0)'; exit 0", "", 0},
           {"testlib", "echo 'k=2partially correct (1) fine'; exit 1", "", 100},
           {"testlib", "echo 'k=2 points 0.5 fair'; echo done; exit 7", "", 50},
           {"testlib", "echo 'points 1 read'; echo 'points 0.5 not points 1'; exit 7", "", 50},
           {"testlib", "echo 'read points 30 points 0.5'; echo points 9; exit 7", "", 50},
           {"testlib", "seq 300000; printf k; echo points 0.5; exit 7", "", 50},
           {"testlib", "echo points 0.5; seq 300000; exit 7", "", 50},
           {"testlib", "echo points 0.25 got; cat $2; exit 7", "points 1", 25},
           {"testlib", "echo $(cat $2) points 0.25; exit 7", "points 1", 25},
           {"testlib", "cat $2; exit 1", "partially correct (1)", 0},
           {"testlib", "echo ok got $(cat $2)", "partially correct (0)", 100},
           {"testlib", "cat $2; echo 'partially correct (0)'", "partially correct (0)", 0},
           {"testlib", "cat $2; exit 1", "a: syntax error", 0},
           {"testlib", "echo k points 1; echo k points 0; exit 7", "", std::nullopt},
           {"cms", "{ seq 5 300000; echo 0.5; echo done; } >&3", "", 50},
           {"cms", "echo k=2 0.5 >&3", "", 50},
           {"cms", "printf 'k\\n1\\n0\\n' >&3", "", std::nullopt},
           {"kattis", "seq 300000; seq 300000 >&3; echo points 0; exit 42", "", 100}}) {
    const Judged result = judge_with("protocol: " + row.protocol, "exec 3>&1 >&2\n" + row.checker,
                                     "echo '" + row.output + "'");
    EXPECT_EQ(result.score, row.score) << row.checker << result;
  }
}

TEST_F(Checkers, OneThatIsBuiltWithTestlibIsAskedForItsReport) {
  workspace.write("jury/check.c", R"(#include <stdio.h>
    int main(int count, char** words) {
      if (count != 6) return 3;
      fputs("<result outcome = \"points\" points = \"0.5\">0.5 fair</result>", fopen(words[4], "w"));
      fputs("points 0.5 fair\nSee file to check exit message\npoints 1\n", stderr);
      return 7;
    })");
  ASSERT_EQ(workspace.run({"cc", "jury/check.c", "-o", "built"}).status, 0);
  for (const std::string checker : {"jury/check.c", "jury", "built"}) {
    const Judged result = judge("checker: " + checker, "echo 7");
    EXPECT_EQ(result.score, 50) << checker << result;
    EXPECT_THAT(result.message, HasSubstr("0.5 out of 1: fair"));
  }
}

TEST_F(Checkers, ABrokenProtocolIsNeverTheContestantsFault) {
  for (const auto& [options, checker] : std::vector<std::pair<std::string, std::string>>{
           {"protocol: testlib", "exit 3"},
           {"protocol: testlib", "exit 42"},
           {"protocol: testlib", "kill -SEGV $$"},
           {"protocol: testlib", "echo points many >&2; exit 7"},
           {"protocol: testlib", "echo points 5 >&2; exit 7"},
           {"time: 50ms", "while :; do :; done"},
           {"protocol: cms", "echo 1; exit 1"},
           {"protocol: cms", "echo right"},
           {"protocol: kattis", "exit 0"},
           {"protocol: kattis", R"(echo x > "$3score.txt"; exit 42)"},
           {"protocol: kattis", R"(echo 1 > "$3nextpass.in"; exit 42)"},
           {"protocol: kattis, passes: 2", R"(echo 1 > "$3nextpass.in"; exit 42)"},
           {"protocol: kattis, passes: 2", R"(echo 1 > "$3nextpass.in"; exit 43)"}}) {
    const Judged result = judge_with(options, checker);
    EXPECT_EQ(result.verdict, "JE") << checker << result;
    EXPECT_EQ(result.score, std::nullopt) << checker;
    EXPECT_GE(result.ran.status, 2) << checker;
  }
}

TEST_F(Checkers, AnUncaughtExceptionIsNoRejection) {
  workspace.write("check.py", "print(1 / 0)\n");
  const Judged result = judge("checker: check.py", "echo 6");
  EXPECT_EQ(result.verdict, "JE") << result;
  EXPECT_THAT(result.message, HasSubstr("ZeroDivisionError"));
}

TEST_F(Checkers, TheHeaderBesideACheckerIsFoundAndWatched) {
  workspace.write("jury/check.cpp", "#include \"testlib.h\"\nint main() { return kVerdict; }\n");
  workspace.write("jury/testlib.h", "const int kVerdict = 0;\n");
  EXPECT_EQ(judge("checker: jury/check.cpp", "echo 7").verdict, "AC");
  workspace.write("jury/testlib.h", "const int kVerdict = 1;\n");
  EXPECT_EQ(judge("checker: jury/check.cpp", "echo 7").verdict, "WA");
}

TEST_F(Checkers, AMisspeltOneIsNamed) {
  const Ran ran = judge("checker: tokns", "echo 6").ran;
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("p.yaml:3:10"));
  EXPECT_THAT(ran.err, HasSubstr("did you mean 'tokens'?"));
}

TEST_F(Checkers, ACrashShowsItsCauseAndTheEndOfStderr) {
  const Judged exited = judge("", "echo 6; echo out of range >&2; exit 5");
  EXPECT_EQ(exited.verdict, "RE");
  EXPECT_THAT(exited.message,
              HasSubstr("exit code 5\n--- expected\n+++ got\n- 6\n+ 6\nout of range"));
  EXPECT_THAT(judge("", "kill -SEGV $$").message, HasSubstr("SIGSEGV"));
}

TEST_F(Checkers, ProgramsMayUseNamedFiles) {
  const std::string files = "input_file: in.txt\noutput_file: out.txt";
  EXPECT_EQ(judge(files, "echo $((2 * $(cat in.txt))) > out.txt; echo noise").verdict, "AC");
  EXPECT_THAT(judge(files, "echo 6").message, HasSubstr("wrote no file out.txt"));
}

TEST_F(Checkers, FeedbackLastsFromPassToPass) {
  const Judged result = judge_with("protocol: kattis, passes: 3", R"(
      read -r n; printf '%s ' "$n" >> "$3judgemessage.txt"
      [ "$n" = 24 ] && exit 43
      echo "$n" > "$3nextpass.in"; exit 42)",
                                   "read -r n; echo $((2 * n))");
  EXPECT_EQ(result.message, "pass 3: 6 12 24\n") << result;
}

TEST_F(Checkers, CheckComparesReadyFiles) {
  EXPECT_EQ(workspace.run({"judge", "check", "cases/1.ans", "-"}, "6").out, "AC\n");
  const Ran wrong = workspace.run({"judge", "check", "cases/1.ans", "cases/1.in"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, HasSubstr("WA line 1: expected 6, got 3"));
  workspace.write("check.sh", "cmp \"$1\" \"$2\"\n");
  EXPECT_EQ(workspace
                .run({"judge", "check", "cases/1.ans", "cases/1.in", "--checker", "check.sh",
                      "--input", "cases/1.in"})
                .status,
            0);
}

// The interactor sends the input and wants its double back.
class Interaction : public Checkers {
 protected:
  Interaction() {
    workspace.write("talk.sh", R"(read -r n < "$1"; echo "$n"; read -r reply || exit 1
                                  echo "$reply" > "$2"
                                  [ "$reply" = $((2 * n)) ] || { echo -1; exit 1; })");
  }

  // On several tests at once, so that the runs disturb each other.
  std::vector<std::string> verdicts(const std::string& script, int tests = 12) const {
    for (int i = 2; i <= tests; ++i) {
      workspace.write("cases/" + std::to_string(i) + ".in", std::to_string(i + 5) + "\n");
    }
    workspace.write("p.yaml", "tests:\n  main: {files: cases}\ninteractor: talk.sh\n");
    const Judged result =
        judged_script(workspace, "p.yaml", script, {"-j", "4", "--time", "300ms"});
    EXPECT_EQ(result.verdicts.size(), tests) << result;
    return result.verdicts;
  }
};

TEST_F(Interaction, ARightProgramIsAccepted) {
  EXPECT_THAT(verdicts("read -r n; echo $((2 * n))"), Each("AC"));
}

TEST_F(Interaction, ARejectionStandsWhateverTheProgramDoesNext) {
  EXPECT_THAT(verdicts("echo 0; cat > /dev/null; kill -SEGV $$"), Each("WA"));
  EXPECT_THAT(verdicts("echo 0; while :; do read -r n; done"), Each("WA"));
  EXPECT_THAT(verdicts("while :; do echo 0; done"), Each("WA"));
}

TEST_F(Interaction, ACrashOnTheInteractorsLastWordIsStillARejection) {
  EXPECT_THAT(verdicts("read -r n; echo 0; read -r word; exit 1", 1), Each("WA"));
}

TEST_F(Interaction, AnInteractorThatIsSlowToExitStillRejects) {
  workspace.write("talk.sh", R"(read -r reply || exit 1; echo -1
python3 -c 'import time
while time.process_time() < 0.2: pass'; exit 1)");
  EXPECT_THAT(verdicts("echo 0; read -r word; exit 1", 1), Each("WA"));
}

TEST_F(Interaction, ACrashThatCausesTheRejectionIsACrash) {
  EXPECT_THAT(verdicts("exit 1"), Each("RE"));
}

TEST_F(Interaction, AProgramMustStillEndWellAfterItIsAccepted) {
  EXPECT_THAT(verdicts("read -r n; echo $((2 * n)); cat; exit 1", 1), Each("RE"));
  EXPECT_THAT(verdicts("read -r n; echo $((2 * n)); while :; do :; done", 1), Each("TLE"));
}

TEST_F(Interaction, AnInteractorMayCloseItsOutputToEndTheInput) {
  workspace.write("talk.sh", "cat \"$1\"; exec >&-; read -r reply; [ \"$reply\" = 3 ]\n");
  EXPECT_THAT(verdicts("n=$(cat); echo $n", 1), Each("AC"));
}

TEST_F(Interaction, ADeadlockIsATimeout) {
  EXPECT_THAT(verdicts("read -r n; read -r more", 1), Each("TLE"));
}

TEST_F(Interaction, ABrokenInteractorIsAJudgeError) {
  workspace.write("talk.sh", "kill -SEGV $$\n");
  EXPECT_THAT(verdicts("read -r n || exit 1", 1), Each("JE"));
}

TEST_F(Interaction, ACheckerJudgesWhatTheInteractorWrote) {
  const std::string settings = "interactor: talk.sh\nchecker: tokens";
  EXPECT_EQ(judge(settings, "echo 6").verdict, "AC");
  workspace.write("cases/1.ans", "7\n");
  EXPECT_THAT(judge(settings, "echo 6").message, HasSubstr("expected 7, got 6"));
}

TEST_F(Interaction, ATranscriptShowsBothSides) {
  judge("interactor: talk.sh", "read -r n; echo 5; cat > /dev/null");
  const Ran ran = workspace.run({"judge", "transcript", "p.yaml", "mine.sh"});
  EXPECT_EQ(ran.out, "<3\n>5\n<-1\n") << ran;
  EXPECT_EQ(ran.status, 1);
}

// Groups a, b and c of two tests each. A test's input is its name, and its answer is "ok".
class Points : public testing::Test {
 protected:
  Points() {
    for (const std::string name : {"a/1", "a/2", "b/1", "b/2", "c/1", "c/2"}) {
      workspace.write(name + ".in", name + "\n");
      workspace.write(name + ".ans", "ok\n");
    }
  }

  Judged judge(const std::string& a, const std::string& b, const std::string& c,
               const std::string& cases) const {
    workspace.write("p.yaml", "tests:\n  a: {files: a, " + a + "}\n  b: {files: b, " + b +
                                  "}\n  c: {files: c, " + c + "}\n");
    return judged_script(workspace, "p.yaml", "case $(cat) in " + cases + " *) echo ok;; esac");
  }

  Workspace workspace;
};

TEST_F(Points, WithoutAnyTheScoreIsThePercentagePassed) {
  const Judged result = judge("", "", "", "b/1) exit 1;; b/2 | c/2) echo no;;");
  EXPECT_THAT(result.verdicts, ElementsAre("AC", "AC", "RE", "WA", "AC", "WA"));
  EXPECT_EQ(result.verdict, "RE");
  EXPECT_EQ(result.score, 50);
  EXPECT_EQ(judge("", "", "", "").score, 100);
}

TEST_F(Points, AGroupGivesItsSumItsMinimumOrAll) {
  const auto failing = [&](const std::string& test) {
    return judge("points: 10", "points: 20, score: min", "points: 40, score: all", test + ") ;;");
  };
  EXPECT_EQ(failing("a/1").max_score, 70);
  EXPECT_EQ(failing("a/1").score, 65);
  EXPECT_EQ(failing("b/1").score, 50);
  EXPECT_EQ(failing("c/2").score, 30);
}

TEST_F(Points, NeedsReachThroughOtherGroups) {
  const auto failing = [&](const std::string& test) {
    return judge("", "points: 20, needs: [a]", "points: 40, needs: b", test + ") ;;").score;
  };
  EXPECT_EQ(failing("none"), 60);
  EXPECT_EQ(failing("b/2"), 10);
  EXPECT_EQ(failing("a/2"), 0);
  EXPECT_THAT(judge("needs: c", "", "", "").ran.err, HasSubstr("not a group that comes before"));
}

}  // namespace
}  // namespace gauntlet::test
