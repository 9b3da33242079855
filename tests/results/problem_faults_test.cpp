// A fault of the problem or the machine is named, with status 2, and nobody is scored for it.
#include <unistd.h>

#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

class ProblemFaults : public GradingFixture {
 protected:
  void describe(const std::string& more) const {
    write("p.yaml", "input: [{line: {n: 1..9}}]\nsolution: ref.sh\n" + more);
    write("ref.sh", read("right.sh"));
  }

  // Root may read anything, unless it gives that power up.
  void expect_stop(std::vector<std::string> command, const std::string& cause) const {
    command.insert(command.begin(), build_path("bin/judge").string());
    if (::geteuid() == 0 && unprivileged) {
      command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
      command.emplace_back("--no-sandbox");
    }
    command.insert(command.end(), {"--json", "-"});
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_THAT(ran.err + ran.out, testing::HasSubstr(cause));
    if (ran.out.empty()) return;
    const auto results = nlohmann::json::parse(ran.out);
    for (const auto& row : results.at("submissions")) EXPECT_TRUE(row.at("score").is_null()) << ran;
  }

  bool unprivileged = false;
};

TEST_F(ProblemFaults, AReferenceThatWritesNoOutputFile) {
  describe("output_file: out.txt\ntests: {g: {count: 1}}\n");
  write("empty.sh", ": >out.txt\n");
  expect_stop({"p.yaml", "empty.sh"}, "wrote no file out.txt; it printed its output instead");
}

TEST_F(ProblemFaults, AReferenceThatPrintsNothing) {
  describe("tests: {g: {count: 3}}\n");
  write("ref.sh", "cat >output.txt\n");
  expect_stop({"p.yaml", "right.sh"}, "output is empty on every test");
}

TEST_F(ProblemFaults, ACheckerThatFailsWithTheExitCodeOfARejection) {
  write_tests(1);
  write("late.py", "import sys\nprint('k=2', end=' ', file=sys.stderr)\nprint(1 // 0)\n");
  write("lost.sh", "set -e\nsource gone.sh\n");
  write("perl", "#!/usr/bin/perl\nuse NotInstalled;\n");
  for (const char* checker : {"late.py", "lost.sh", "./perl"}) {
    expect_stop({"t", "right.sh", "--checker", checker}, "the checker crashed");
  }
  write("unclear.sh", "echo 'most points 1 points 0.5 fair' >&2; exit 7\n");
  expect_stop({"t", "right.sh", "--checker", "unclear.sh"}, "did not give one clear score");
}

TEST_F(ProblemFaults, AnAnswerOverTheOutputLimit) {
  describe("limits: {output: 1KiB}\ntests: {g: {count: 1}}\n");
  write("ref.sh", "seq 1000\n");
  expect_stop({"p.yaml", "right.sh"}, "over the output limit of 1 KiB");

  write("t/1.in", "1\n");
  write("t/1.ans", std::string(2000, '7'));
  write("q.yaml", "limits: {output: 1KiB}\ntests: {g: {files: t}}\n");
  expect_stop({"q.yaml", "right.sh"}, "1.ans: this answer takes");
  write("yes.sh", "exit 0\n");
  expect_stop({"q.yaml", "ref.sh", "--checker", "yes.sh"}, "the answer itself is over");
}

TEST_F(ProblemFaults, AnIncludedFileOverTheLimitOnAProgram) {
  write_tests(1);
  fs::resize_file(write("words.bin", ""), 300 << 20);
  expect_stop({"t", "right.sh", "--include", "words.bin"},
              "words.bin: the program's files are larger");
}

TEST_F(ProblemFaults, AKeptInputThatNoLongerFits) {
  describe("tests: {slow: {maximize: {time: ref.sh}}}\n");
  for (const std::string file : {"p.kept/slow-time-01.in", "p.kept/harden-1.in"}) {
    write("p.kept/slow-time-01.in", "5\n");
    write(file, "10\n");
    expect_stop({"p.yaml", "right.sh"}, file + ":1:1");
  }
}

TEST_F(ProblemFaults, AFileThatWeMayNotRead) {
  unprivileged = true;
  write_tests(1);
  write("t/more/2.in", "2\n");
  write("t/more/2.ans", "4\n");
  write("lib/k.txt", "2\n");
  write("class/ann/main.sh", read("right.sh"));
  write("class/ann/sub/data.txt", "");
  for (const char* file : {"t/1.in", "t/1.ans", "t/more", "lib/k.txt", "lib", "class/ann/main.sh",
                           "class/ann/sub", "class/ann"}) {
    SCOPED_TRACE(file);
    fs::permissions(path(file), fs::no_perms);
    expect_stop({"t", "class", "--include", "lib"}, file);
    fs::permissions(path(file), fs::owner_all);
  }
  const std::string lib = path("lib").string();
  write("l.yaml",
        "languages: {python: {environment: [PYTHONPATH=" + lib + "], visible: [" + lib + "]}}");
  fs::permissions(write("lib/course.py", ""), fs::no_perms);
  write("a.py", "import course\n");
  expect_stop({"t", "a.py", "--languages", "l.yaml"}, "lib/course.py");
  fs::permissions(path("right.sh"), fs::no_perms);
  expect_stop({"t", "right.sh"}, "right.sh");
}

// Without a sandbox, the program itself can edit a test at a known moment.
TEST_F(ProblemFaults, ATestThatChangesWhileItIsJudged) {
  for (const std::string file : {"t/2.in", "t/2.ans"}) {
    for (const std::string moment : {"1", "2"}) {
      write_tests(2);
      write("armed", "");
      write("editor.sh", "read n; echo $((2 * n))\n[ $n = " + moment + " ] && rm " +
                             path("armed").string() + " && echo 7 >" + path(file).string() +
                             "\nexit 0\n");
      expect_stop({"t", "editor.sh", "--no-sandbox", "-j", "1"}, file + ": this file changed");
      write_tests(2);
      EXPECT_EQ(verdicts(grade({"editor.sh", "--no-sandbox"})[0]), "AC AC");
    }
  }
}

}  // namespace
}  // namespace gauntlet::test
