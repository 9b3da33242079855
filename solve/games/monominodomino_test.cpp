#include "solve/games/monominodomino.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

namespace gauntlet::solve::monominodomino {
namespace {

using testing::HasSubstr;

// The rules as the statement gives them: a board is a list of pieces, each a list of cells, and
// row 5 is the floor.
class PlainBoard {
 public:
  using Piece = std::vector<std::pair<int, int>>;

  int play(const Piece& piece, Gravity gravity) {
    pieces_.push_back(piece);
    while (lower(pieces_.back())) continue;
    int points = 0;
    for (std::set<int> full = full_rows(); !full.empty(); full = full_rows()) {
      points += static_cast<int>(full.size());
      for (const int row : full) remove(row, gravity == Gravity::kRows);
      while (gravity == Gravity::kPieces &&
             std::ranges::any_of(pieces_, [&](Piece& other) { return lower(other); })) {
      }
    }
    for (int k = (tiles_in(0) > 0) + (tiles_in(1) > 0); k > 0; --k) remove(5, true);
    return points;
  }

  int tiles() const {
    int count = 0;
    for (int row = 0; row < 6; ++row) count += tiles_in(row);
    return count;
  }

 private:
  int tiles_in(int row) const {
    int count = 0;
    for (const Piece& piece : pieces_) {
      for (const auto& cell : piece) count += cell.first == row;
    }
    return count;
  }

  std::set<int> full_rows() const {
    std::set<int> rows;
    for (int row = 0; row < 6; ++row) {
      if (tiles_in(row) == 4) rows.insert(row);
    }
    return rows;
  }

  bool lower(Piece& piece) {
    for (const auto& [row, column] : piece) {
      if (row == 5) return false;
      for (const Piece& other : pieces_) {
        if (&other != &piece && std::ranges::count(other, std::pair(row + 1, column))) return false;
      }
    }
    for (auto& cell : piece) ++cell.first;
    return true;
  }

  void remove(int row, bool shift) {
    for (Piece& piece : pieces_) {
      std::erase_if(piece, [&](const auto& cell) { return cell.first == row; });
      for (auto& cell : piece) cell.first += shift && cell.first < row;
    }
    std::erase(pieces_, Piece{});
  }

  std::vector<Piece> pieces_;
};

std::map<std::string, std::int64_t> probes_of(std::string_view input) {
  std::map<std::string, std::int64_t> probes;
  for (const Probe& probe : solve(input, Gravity::kPieces).probes) probes[probe.name] = probe.value;
  return probes;
}

class BothGravities : public testing::TestWithParam<Gravity> {};

TEST_P(BothGravities, AgreeWithThePlainRulesAfterEveryMove) {
  std::mt19937 random(1);
  for (int game = 0; game < 300; ++game) {
    PlainBoard green;
    PlainBoard blue;
    std::string moves;
    int score = 0;
    for (int n = 1; n <= 50; ++n) {
      const int t = 1 + static_cast<int>(random() % 3);
      const int x = static_cast<int>(random() % (t == 3 ? 3 : 4));
      const int y = static_cast<int>(random() % (t == 2 ? 3 : 4));
      PlainBoard::Piece on_green{{0, y}};
      PlainBoard::Piece on_blue{{0, x}};
      if (t != 1) {
        on_green.emplace_back(t == 3, y + (t == 2));
        on_blue.emplace_back(t == 2, x + (t == 3));
      }
      score += green.play(on_green, GetParam()) + blue.play(on_blue, GetParam());
      moves += std::to_string(t) + ' ' + std::to_string(x) + ' ' + std::to_string(y) + '\n';
      const std::string input = std::to_string(n) + '\n' + moves;
      ASSERT_EQ(solve(input, GetParam()).text,
                std::to_string(score) + '\n' + std::to_string(green.tiles() + blue.tiles()) + '\n')
          << input;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Monominodomino, BothGravities,
                         testing::Values(Gravity::kPieces, Gravity::kRows));

// On green, the last piece fills the second row; what stood above then drops into the first.
constexpr std::string_view kCascade = "6\n1 0 0\n2 0 0\n1 0 1\n1 0 2\n1 0 2\n3 0 3\n";

TEST(Monominodomino, ProbesDescribeTheLastMoveOnEachBoard) {
  const auto probes = probes_of(kCascade);
  EXPECT_EQ(probes.at("green_rounds"), 2);
  EXPECT_EQ(probes.at("green_rows"), 1);
  EXPECT_EQ(probes.at("green_points"), 2);
  EXPECT_EQ(probes.at("green_top"), 2);
  EXPECT_EQ(probes.at("green_bottom"), 1);
  EXPECT_EQ(probes.at("green_hole"), 0b0010);
  EXPECT_EQ(probes.at("green_cuts"), 1);
  EXPECT_EQ(probes.at("green_fall"), 2);
  EXPECT_EQ(probes.at("blue_points"), 0);
  EXPECT_EQ(probes.at("blue_overflow"), 1);
  EXPECT_EQ(probes.at("points"), 2);
}

TEST(Monominodomino, TraceDrawsEveryStep) {
  EXPECT_THAT(
      trace(kCascade, Gravity::kPieces, false),
      HasSubstr("move 6: 3 0 3 -> score 2, tiles 5\n"
                "green lands    green clears   green clears   blue lands     blue spills\n"
                ". . . .        . . . .        . . . .        . ^ o o o o    . . ^ o o o\n"));
  EXPECT_THAT(trace(kCascade, Gravity::kPieces, true), HasSubstr("\x1b["));
}

}  // namespace
}  // namespace gauntlet::solve::monominodomino
