// What one command was asked for leaves the plain command's result as it was.
#include "tests/grading/grading_fixture.h"

namespace gauntlet::test {
namespace {

class PlainCommand : public GradingFixture {
 protected:
  PlainCommand() {
    write("p.yaml", "input: [{line: {n: 1..10^9}}]\nsolution: right.sh\ntests: {g: {count: 3}}\n");
  }

  std::string inputs(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"judge", "p.yaml", "right.sh", "--json", "-"});
    return nlohmann::json::parse(run(options).out).at("tests").dump();
  }
};

TEST_F(PlainCommand, ForgetsTheSeedOfAnother) {
  const std::string plain = inputs();
  const std::string seeded = inputs({"--seed", "5"});
  EXPECT_NE(seeded, plain);
  EXPECT_EQ(inputs(), plain);
  for (const char* program : {"gen", "solve"}) {
    ASSERT_EQ(run({program, "p.yaml", "--seed", "7"}).status, 0);
    EXPECT_EQ(inputs(), plain);
  }
}

TEST_F(PlainCommand, KeepsTheSeedThatItsFolderWasMadeWith) {
  const std::string five = inputs({"--tests", "suite", "--seed", "5"});
  EXPECT_EQ(inputs({"--tests", "suite"}), five);
  const std::string seven = inputs({"--tests", "suite", "--seed", "7"});
  EXPECT_EQ(seven, inputs({"--seed", "7"}));
  EXPECT_EQ(inputs({"--tests", "suite"}), five);
  ASSERT_EQ(run({"gen", "p.yaml", "--tests", "suite", "--seed", "7"}).status, 0);
  EXPECT_EQ(inputs({"--tests", "suite"}), seven);
}

TEST_F(PlainCommand, FollowsWhatIsInstalledForProgramsThatDoNotNameIt) {
  write_tests(1);
  write("l.yaml", "installed: {data: [" + path("data").string() + "], modules: [" +
                      path("modules").string() + "]}");
  const auto reused = [&] { return reuse(grade({"right.sh", "--languages", "l.yaml"})[0]); };
  EXPECT_EQ(reused(), "r");
  for (const char* file : {"data/pt_PT", "data/de_DE", "modules/deep/A.pm", "modules/deep/A.pm"}) {
    EXPECT_EQ(reused(), "c");
    write(file, "");
    EXPECT_EQ(reused(), "r") << file;
  }
}

// No key can know what a program reads at run time without a sandbox.
TEST_F(PlainCommand, DoesNotContradictARunWithoutTheCache) {
  write_tests(2);
  write("outside.sh", "read n; echo $((n * $(cat " + path("k").string() + ")))\n");
  write("k", "2");
  EXPECT_EQ(verdicts(grade({"outside.sh", "--no-sandbox"})[0]), "AC AC");
  write("k", "3");
  EXPECT_EQ(verdicts(grade({"outside.sh", "--no-sandbox", "--no-cache", "--fail-fast"})[0]),
            "WA SKIP");
  EXPECT_EQ(verdicts(grade({"outside.sh", "--no-sandbox"})[0]), "WA WA");
}

}  // namespace
}  // namespace gauntlet::test
