#include <algorithm>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class Suites : public testing::Test, public Workspace {
 protected:
  // Also shows that every example submission gets the verdict that its folder names.
  void build_and_verify(const std::string& game) {
    const Ran ran = run({"judge", "verify", game, "--tests", "suite"});
    ASSERT_EQ(ran.status, 0) << ran;
    EXPECT_LE(files("", ".in").size(), 200U);
  }

  std::vector<std::string> files(const std::string& group, const std::string& extension) const {
    std::vector<std::string> texts;
    for (const fs::path& file : list_files(path("suite/" + group))) {
      if (extension_of(file) == extension) texts.push_back(read_file(file));
    }
    return texts;
  }

  int highest_answer(const std::string& group) const {
    int highest = 0;
    for (const std::string& answer : files(group, ".ans")) {
      highest = std::max(highest, std::stoi(answer));
    }
    return highest;
  }

  int points_of_last_move(const std::string& input) const {
    std::vector<std::string> shorter = split_lines(input);
    shorter.pop_back();
    shorter[0] = std::to_string(shorter.size() - 1);
    const auto score = [&](const std::string& moves) {
      return std::stoi(run({"solve", "--game", "monominodomino"}, moves).out);
    };
    return score(input) - (shorter.size() > 1 ? score(join(shorter, "\n")) : 0);
  }
};

TEST_F(Suites, PuyoHoldsTheLongestChain) {
  build_and_verify("puyo");
  EXPECT_EQ(highest_answer("chains"), 18);
}

TEST_F(Suites, MonominodominoHoldsTheBestMoveAndAHighScore) {
  build_and_verify("monominodomino");
  int best_move = 0;
  for (const std::string& input : files("best_move", ".in")) {
    best_move = std::max(best_move, points_of_last_move(input));
  }
  EXPECT_EQ(best_move, 6);
  EXPECT_GE(highest_answer("high_score"), 3 * highest_answer("long"));
}

TEST_F(Suites, Monominodomino2IsSound) { build_and_verify("monominodomino2"); }

TEST_F(Suites, HuntFindsARareCascadeFaultAndShowsItsTrace) {
  const fs::path program =
      source_path("testdata/monominodomino/submissions/wrong_answer/two_rounds.cpp");
  const Ran ran = run(
      {"judge", "hunt", "monominodomino", program.string(), "-o", "found.in", "--runs", "3000"});
  ASSERT_EQ(ran.status, 1) << ran;
  EXPECT_LE(std::stoi(read("found.in")), 10);
  EXPECT_THAT(ran.out, HasSubstr("clears"));
}

TEST_F(Suites, SolveTracesAGameAndRefusesBadInput) {
  const Ran traced = run({"solve", "--game", "puyo", "--trace"},
                         read_file(source_path("testdata/puyo/samples/1.in")));
  EXPECT_THAT(traced.out, testing::AllOf(HasSubstr("link 2"), testing::EndsWith("\n2\n")));
  const Ran refused = run({"solve", "--game", "monominodomino"}, "1\n4 0 0\n");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("line 2: t must be in 1..3, not '4'"));
}

}  // namespace
}  // namespace gauntlet::test
