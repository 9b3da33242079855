#include "solve/games/games.h"

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/suite/suite.h"
#include "tests/support/workspace.h"

namespace gauntlet::solve {
namespace {

std::string complaint(const std::string& game, const std::string& input) {
  const Answer answer = make_game(game)->solve(input);
  EXPECT_EQ(answer.status, Answer::Status::kFailed);
  EXPECT_FALSE(make_game(game)->trace(input, false));
  return answer.text;
}

std::string empty_rows(int count) {
  std::string rows;
  while (count-- > 0) rows += "......\n";
  return rows;
}

TEST(Games, AreKnownByName) {
  EXPECT_THAT(game_names(), testing::ElementsAre("monominodomino", "monominodomino2", "puyo"));
  EXPECT_EQ(make_game("tetris"), nullptr);
  EXPECT_NE(make_game("monominodomino")->key(gauntlet::Test{}),
            make_game("monominodomino2")->key(gauntlet::Test{}));
}

TEST(Games, GiveTheKnownAnswers) {
  const fs::path vectors = test::source_path("../shared/vectors");
  if (!fs::exists(vectors)) GTEST_SKIP() << "no vectors beside the checkout";
  for (const std::string& name : game_names()) {
    for (fs::path file : list_files(vectors / name)) {
      if (extension_of(file) != ".in") continue;
      const std::string answer = make_game(name)->solve(read_file(file)).text;
      EXPECT_EQ(answer, read_file(file.replace_extension(".ans"))) << file;
    }
  }
}

TEST(Games, ReadFilesAsWindowsSavesThem) {
  EXPECT_EQ(make_game("monominodomino")
                ->solve("\xEF\xBB\xBF"
                        "1\r\n2 3 0")
                .text,
            "0\n4\n");
  EXPECT_EQ(make_game("puyo")->solve(replace_all(empty_rows(11), "\n", "\r\n") + "RRRR..").text,
            "1\n");
}

TEST(Games, SayWhatIsWrongWithAnInput) {
  EXPECT_EQ(complaint("monominodomino", ""), "line 1: the input ends before N");
  EXPECT_EQ(complaint("monominodomino", "2\n1 0 0\n2 0 3\n"), "line 3: y must be in 0..2, not '3'");
  EXPECT_EQ(complaint("monominodomino2", "2\n1 0 0\n"), "line 2: the input ends before t");
  EXPECT_EQ(complaint("monominodomino2", "1\n1 0 0\nx"),
            "line 3: 'x' follows the end of the input");
  EXPECT_EQ(complaint("puyo", empty_rows(11)), "line 11: the input ends before the twelfth row");
  EXPECT_EQ(complaint("puyo", "..X...\n"),
            "line 1: a row must be 6 characters from .RGBPY, not '..X...'");
  EXPECT_EQ(complaint("puyo", "RRRRRRR\n"),
            "line 1: a row must be 6 characters from .RGBPY, not 'RRRRRRR'");
  EXPECT_EQ(complaint("puyo", "..R...\n" + empty_rows(11)),
            "line 2: column 3 has an empty cell below a puyo");
}

}  // namespace
}  // namespace gauntlet::solve
