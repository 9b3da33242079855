#include "core/base/text.h"
#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using Verdicts = GradingFixture;

TEST_F(Verdicts, OfEveryKindComeFromOneBatchInTheOrderGiven) {
  write_tests(2);
  write("wa.sh", "read n; echo $((n + 1))\n");
  write("tle.sh", "while :; do :; done\n");
  write("mle.py", "x = bytearray(b'x') * (200 << 20)\n");
  write("ole.sh", "exec yes\n");
  write("re.sh", "echo broken >&2; exit 3\n");
  write("ce.c", "int main() { return missing; }\n");
  const auto all = grade({"wa.sh", "tle.sh", "mle.py", "ole.sh", "re.sh", "ce.c", "right.sh",
                          "--time", "1s", "--memory", "64MiB", "--fail-fast"});
  std::string found;
  for (const auto& submission : all) found += submission.at("verdict").get<std::string>() + " ";
  EXPECT_EQ(found, "WA TLE MLE OLE RE CE AC ");
  EXPECT_EQ(all[0]["score"], 50);
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(run({"judge", "t", "right.sh"}).status, 0);
}

TEST_F(Verdicts, AreThoseOfTheFirstFailingTestAtAnyJobCount) {
  write_tests(6);
  write(
      "a.sh",
      "read n; [ $n = 2 ] && sleep 0.2 && echo 0 && exit; [ $n = 3 ] && exit 1; echo $((2 * n))\n");
  for (const char* jobs : {"1", "4"}) {
    const auto whole = grade({"a.sh", "-j", jobs, "--no-cache"})[0];
    EXPECT_EQ(whole["verdict"], "WA");
    EXPECT_EQ(verdicts(whole), "AC WA RE AC AC AC");
    EXPECT_EQ(verdicts(grade({"a.sh", "-j", jobs, "--no-cache", "--fail-fast"})[0]),
              "AC WA SKIP SKIP SKIP SKIP");
  }
}

TEST_F(Verdicts, NearTheLimitAreThoseOfARunAlone) {
  write_tests(8);
  const std::string program =
      "#include <stdio.h>\n#include <time.h>\n"
      "int main() { int n; scanf(\"%d\", &n); while (clock() < SPENT); printf(\"%d\\n\", 2 * n); "
      "}\n";
  write("under.c", "#define SPENT 270000\n" + program);
  write("over.c", "#define SPENT 330000\n" + program);
  EXPECT_EQ(verdicts(grade({"under.c", "--time", "300ms", "-j", "8"})[0]),
            "AC AC AC AC AC AC AC AC");
  const auto over = grade({"over.c", "--time", "300ms", "-j", "2", "--fail-fast"})[0];
  EXPECT_EQ(over["verdict"], "TLE");
  EXPECT_THAT(over["tests"][0]["message"].get<std::string>(), HasSubstr("300 ms"));
}

TEST_F(Verdicts, DoNotBlameAProgramForLineEndsSavedOnOtherSystems) {
  write("t/1.in",
        "\xef\xbb\xbf"
        "21\r\n");
  write("t/1.out", "42\r\n");
  write("t/2.in", "4");
  write("t/2.out", "8");
  write("t/3.in", "5\r\nend\r");
  write("t/3.out", "10\r\n");
  EXPECT_EQ(verdicts(grade({"right.sh"})[0]), "AC AC AC");
  EXPECT_EQ(read("t/2.in"), "4");
}

TEST_F(Verdicts, NameTheLackOfMemoryThatEndedOnlyAThread) {
  write_tests(1);
  write("thread.py",
        "import threading\ndef main():\n    raise "
        "MemoryError\nthreading.Thread(target=main).start()\n");
  EXPECT_EQ(verdicts(grade({"thread.py"})[0]), "MLE");
  write("recovers.py", read("thread.py") + "print(2)\n");
  EXPECT_EQ(verdicts(grade({"recovers.py"})[0]), "AC");
}

TEST_F(Verdicts, NeedAnAnswerForEveryInput) {
  write_tests(1);
  write("t/2.in", "2\n");
  const Ran ran = run({"judge", "t", "right.sh"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("there is no answer for t/2.in"));
  EXPECT_EQ(verdicts(grade({"right.sh", "--solution", "right.sh"})[0]), "AC AC");
  EXPECT_FALSE(exists("t/2.ans"));
}

TEST_F(Verdicts, ThatMostSubmissionsDisputeRaiseAWarning) {
  write_tests(2);
  write("t/2.ans", "5\n");
  write("b.sh", "read n; echo $((n + n))\n");
  write("c.sh", "read n; echo $((n * 2))\n");
  grade({"right.sh", "b.sh", "c.sh"});
  EXPECT_THAT(last.err, HasSubstr("the reference may be wrong: 2 (3 of 3)"));
}

TEST_F(Verdicts, EveryCommandExplainsItself) {
  for (const std::string line :
       {"gen", "gen validate", "gen init", "solve", "judge", "judge verify", "judge hunt",
        "judge harden", "judge sweep", "judge merge", "judge export", "judge doctor"}) {
    std::vector<std::string> command = split_words(line);
    command.emplace_back("--help");
    EXPECT_THAT(run(command).out, HasSubstr("Examples:\n  " + line)) << line;
    command.back() = "--version";
    EXPECT_THAT(run(command).out, HasSubstr("(Gauntlet) ")) << line;
  }
  const Ran ran = run({"judge", "t", "right.sh", "--tiem", "1s"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("did you mean '--time'?"));
}

}  // namespace
}  // namespace gauntlet::test
