#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

void expect_refusal(const Ran& ran, const std::string& cause) {
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr(cause));
}

TEST(Init, WritesAFileThatGeneratesAsItStands) {
  const Workspace workspace;
  ASSERT_EQ(workspace.run({"gen", "init", "새 문제/a: b.yaml"}).status, 0);
  const Ran ran = workspace.run({"gen", "새 문제/a: b.yaml", "--tests", "suite"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_TRUE(workspace.exists("suite/auto"));
}

TEST(Init, OverwritesOnlyByForce) {
  const Workspace workspace;
  workspace.write("p.yaml", "mine");
  expect_refusal(workspace.run({"gen", "init", "p.yaml"}), "--force");
  EXPECT_EQ(workspace.read("p.yaml"), "mine");
  EXPECT_EQ(workspace.run({"gen", "init", "p.yaml", "--force"}).status, 0);
  EXPECT_THAT(workspace.read("p.yaml"), HasSubstr("input:"));
}

TEST(Init, TakesSeveralSamplesOrAFolderAndAcceptsThem) {
  const Workspace workspace;
  workspace.write("samples/1.in", "3\n1 2 3\n");
  workspace.write("samples/1.ans", "6\n");
  workspace.write("samples/2.IN", "2\n-5 0\n");
  ASSERT_EQ(
      workspace.run({"gen", "init", "p.yaml", "--from", "samples/1.in", "samples/2.IN"}).status, 0);
  const std::string text = workspace.read("p.yaml");
  EXPECT_THAT(text, HasSubstr("a: {array: n, of: -10^9..10^9}"));
  EXPECT_THAT(text, HasSubstr("# TODO: check; samples: -5..3"));
  EXPECT_EQ(workspace.run({"gen", "validate", "p.yaml", "samples/1.in", "samples/2.IN"}).status, 0);

  ASSERT_EQ(workspace.run({"gen", "init", "p.yaml", "--force", "--from", "samples"}).status, 0);
  EXPECT_EQ(workspace.read("p.yaml"), text);
}

TEST(Init, ReadsASampleAsPeopleSaveIt) {
  const Workspace workspace;
  workspace.write("clean.in", "2 3\nS.#\n..E\n");
  workspace.write("saved.in",
                  "\xEF\xBB\xBF"
                  "2  3 \r\nS.#\r\n..E");
  ASSERT_EQ(workspace.run({"gen", "init", "a/p.yaml", "--from", "clean.in"}).status, 0);
  ASSERT_EQ(workspace.run({"gen", "init", "b/p.yaml", "--from", "saved.in"}).status, 0);
  EXPECT_EQ(workspace.read("a/p.yaml"), workspace.read("b/p.yaml"));
}

TEST(Init, NamesTheSolutionRelativeToTheFile) {
  const Workspace workspace;
  workspace.write("code/sum.py", "");
  ASSERT_EQ(workspace.run({"gen", "init", "set/p.yaml", "--solution", "code/sum.py"}).status, 0);
  EXPECT_THAT(workspace.read("set/p.yaml"), HasSubstr("\nsolution: ../code/sum.py\n"));
}

TEST(Init, RefusesWhatItCannotUseAndWritesNothing) {
  const Workspace workspace;
  workspace.write("blank.in", " \n\n");
  workspace.write("korean.in", "1\n학생\n");
  expect_refusal(workspace.run({"gen", "init", "p.yaml", "--from", "blank.in"}),
                 "blank.in is empty");
  expect_refusal(workspace.run({"gen", "init", "p.yaml", "--from", "korean.in"}), "korean.in:2");
  expect_refusal(workspace.run({"gen", "init", "p.yaml", "--from", "absent.in"}), "absent.in");
  expect_refusal(workspace.run({"gen", "init", "p.yaml", "blank.in"}), "--from");
  expect_refusal(workspace.run({"gen", "init", "--force", "--from", "blank.in", "korean.in"}),
                 ".yaml");
  EXPECT_FALSE(workspace.exists("p.yaml"));
}

}  // namespace
}  // namespace gauntlet::test
