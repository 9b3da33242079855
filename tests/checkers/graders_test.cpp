// A problem's own main programs, and managers, in our own problem files.
#include "tests/checkers/judged.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class Graders : public testing::Test {
 protected:
  Graders() {
    workspace.write("t/1.in", "4\n");
    workspace.write("t/1.ans", "8\n");
  }

  Judged judge(const std::string& keys, const std::string& file, const std::string& text) {
    workspace.write("p.yaml", "tests: {all: {files: t}}\n" + keys);
    workspace.write(file, text);
    return judged(workspace, "p.yaml", file);
  }

  Workspace workspace;
};

TEST_F(Graders, EachLanguageGetsItsOwnUnderAnyFileName) {
  workspace.write("g/f.h", "int f(int);\n");
  workspace.write("g/grader.c",
                  "#include <stdio.h>\n#include \"f.h\"\nint main(void) { int n; scanf(\"%d\", "
                  "&n); printf(\"%d\", f(n)); }\n");
  workspace.write("g/grader.py", "import twice\nprint(twice.f(int(input())))\n");
  const std::string keys = "grader: [g/grader.c, {source: g/grader.py, imports: twice}]";
  EXPECT_EQ(judge(keys, "grader.c", "#include \"f.h\"\nint f(int n) { return 2 * n; }").verdict,
            "AC");
  EXPECT_EQ(judge(keys, "ann (1).py", "def f(n): return 2 * n").verdict, "AC");
  EXPECT_EQ(judge(keys, "main.py", "def f(n): return n").verdict, "WA");
  EXPECT_EQ(judge(keys, "broken.py", "def f(n) return n").verdict, "CE");
  const Judged whole = judge(keys, "whole.sh", "echo 8");
  EXPECT_EQ(whole.verdict, "CE");
  EXPECT_THAT(whole.ran.out, HasSubstr("has none in Shell"));
}

TEST_F(Graders, AnIncludedScriptStartsIfItImportsTheSubmissionButNotIfItIsImported) {
  workspace.write("run.py", "import twice\nprint(twice.f(int(input())))\n");
  EXPECT_EQ(judge("include: run.py", "twice.py", "def f(n): return 2 * n").verdict, "AC");
  workspace.write("grader.py", "def f(n): return 2 * n\n");
  EXPECT_EQ(judge("include: grader.py", "mine.py", "import grader\nprint(grader.f(4))").verdict,
            "AC");
}

TEST_F(Graders, OnlyTheProblemsOwnCodeMayStartProcesses) {
  const std::string forks = "import os\nif os.fork() == 0: print(8)\nelse: os.wait()\n";
  workspace.write("grader.py", forks);
  EXPECT_EQ(judge("grader: grader.py", "a.py", "pass").verdict, "AC");
  EXPECT_EQ(judge("", "a.py", forks).verdict, "RE");
}

TEST_F(Graders, AManagerOnStandardStreamsScoresAndADeadlockEnds) {
  workspace.write(
      "m.sh",
      "exec 3>$2 4<$1; read n; echo $n >&3; read r <&4; [ \"$r\" = 8 ] && echo 1 || echo 0.25");
  const std::string keys = "interactor: cms:m.sh\nlimits: {time: 100ms}";
  EXPECT_EQ(judge(keys, "a.sh", "read n; echo $((2 * n))").verdict, "AC");
  EXPECT_EQ(judge(keys, "a.sh", "read n; echo $n").score, 25);
  EXPECT_EQ(judge(keys, "a.sh", "read n; read more").verdict, "TLE");
}

}  // namespace
}  // namespace gauntlet::test
