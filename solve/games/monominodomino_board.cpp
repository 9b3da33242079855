#include "solve/games/monominodomino_board.h"

#include <algorithm>
#include <utility>

namespace gauntlet::solve::monominodomino {
namespace {

int empty_columns(const Row& row) {
  int bits = 0;
  for (int column = 0; column < kWidth; ++column) bits |= (row[column] == Tile::kEmpty) << column;
  return bits;
}

}  // namespace

bool is_full(const Row& row) {
  return std::ranges::none_of(row, [](Tile tile) { return tile == Tile::kEmpty; });
}

Effects Board::play(Shape shape, int column, std::vector<Step>* steps) {
  const auto record = [&](Step::Kind kind) {
    if (steps != nullptr) steps->push_back({kind, rows_});
  };
  land(shape, column);
  record(Step::Kind::kLanded);

  Effects effects;
  Rows before_fall = rows_;
  while (clear_full_rows(before_fall, effects)) record(Step::Kind::kCleared);

  // Every piece rests on another or on the floor, so no row below an occupied one is empty.
  Effects unreported;
  for (; rows_[kSafeHeight] != Row{}; ++effects.overflow) {
    remove_row(0, unreported);
    std::rotate(rows_.begin(), rows_.begin() + 1, rows_.end());
  }
  if (effects.overflow > 0) record(Step::Kind::kOverflowed);
  return effects;
}

int Board::tiles() const {
  int count = 0;
  for (const Row& row : rows_) count += kWidth - std::ranges::count(row, Tile::kEmpty);
  return count;
}

int Board::height_of(int column) const {
  int height = kSafeHeight;
  while (height > 0 && rows_[height - 1][column] == Tile::kEmpty) --height;
  return height;
}

void Board::land(Shape shape, int column) {
  int level = height_of(column);
  switch (shape) {
    case Shape::kSingle:
      rows_[level][column] = Tile::kSingle;
      break;
    case Shape::kFlat:
      level = std::max(level, height_of(column + 1));
      rows_[level][column] = Tile::kLeft;
      rows_[level][column + 1] = Tile::kRight;
      break;
    case Shape::kUpright:
      rows_[level][column] = Tile::kLower;
      rows_[level + 1][column] = Tile::kUpper;
      break;
  }
}

bool Board::clear_full_rows(Rows& before_fall, Effects& effects) {
  int cleared = 0;
  for (int level = kSafeHeight - 1; level >= 0; --level) {
    if (!is_full(rows_[level])) continue;
    ++cleared;
    effects.top = std::max(effects.top, level + 1);
    effects.bottom = level + 1;
    effects.hole = empty_columns(before_fall[level]);
    remove_row(level, effects);
    if (gravity_ == Gravity::kRows) {
      std::rotate(rows_.begin() + level, rows_.begin() + level + 1, rows_.end());
      if (rows_[level] != Row{}) ++effects.fall;
    }
  }
  if (cleared == 0) return false;
  ++effects.rounds;
  effects.points += cleared;
  effects.rows = std::max(effects.rows, cleared);
  before_fall = rows_;
  if (gravity_ == Gravity::kPieces) settle_pieces(effects);
  return true;
}

// Rows go from the top down, so a full row below this one is about to go too.
void Board::remove_row(int level, Effects& effects) {
  for (int column = 0; column < kWidth; ++column) {
    const Tile tile = std::exchange(rows_[level][column], Tile::kEmpty);
    if (tile != Tile::kLower && tile != Tile::kUpper) continue;
    Row& other = rows_[tile == Tile::kLower ? level + 1 : level - 1];
    other[column] = Tile::kSingle;
    if (!is_full(other)) ++effects.cuts;
  }
}

// From the floor up, so that whatever a piece may land on has already come to rest. The halves
// of an upright domino stay together by themselves.
void Board::settle_pieces(Effects& effects) {
  std::array<int, kWidth> heights{};
  for (int level = 0; level < kHeight; ++level) {
    for (int column = 0; column < kWidth; ++column) {
      const Tile tile = rows_[level][column];
      if (tile == Tile::kEmpty || tile == Tile::kRight) continue;
      const int last = tile == Tile::kLeft ? column + 1 : column;
      const int rest = std::max(heights[column], heights[last]);
      if (heights[column] != heights[last]) ++effects.hangs;
      effects.fall = std::max(effects.fall, level - rest);
      for (; column <= last; ++column) {
        std::swap(rows_[rest][column], rows_[level][column]);
        heights[column] = rest + 1;
      }
      column = last;
    }
  }
}

}  // namespace gauntlet::solve::monominodomino
