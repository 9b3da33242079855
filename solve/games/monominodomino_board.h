#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace gauntlet::solve::monominodomino {

// What falls after a clear: every piece by itself, or the rows above as one block.
enum class Gravity { kPieces, kRows };

enum class Shape { kSingle, kFlat, kUpright };

// A single, or one half of a domino.
enum class Tile : std::uint8_t { kEmpty, kSingle, kLeft, kRight, kLower, kUpper };

constexpr int kHeight = 6;
constexpr int kWidth = 4;
constexpr int kSafeHeight = 4;  // tiles above this push the bottom rows out

using Row = std::array<Tile, kWidth>;
using Rows = std::array<Row, kHeight>;  // from the floor

// What one move did to one board.
struct Effects {
  int points = 0;
  int rounds = 0;    // of clearing
  int rows = 0;      // the most cleared in one round
  int top = 0;       // the highest row cleared, from 1 at the floor
  int bottom = 0;    // the last one, or the lowest of the last two
  int hole = 0;      // the columns, as bits, that falling pieces filled in the last row cleared
  int cuts = 0;      // dominoes cut in half
  int fall = 0;      // the farthest that a piece fell in one round
  int hangs = 0;     // times that a flat domino was held up by one half alone after a clear
  int overflow = 0;  // rows pushed out
};

struct Step {
  enum class Kind { kLanded, kCleared, kOverflowed };

  Kind kind = Kind::kLanded;
  Rows rows{};  // afterwards
};

bool is_full(const Row& row);

// The green board, or the blue one turned so that its pieces fall downwards too.
class Board {
 public:
  explicit Board(Gravity gravity) : gravity_(gravity) {}

  // `column` is the piece's leftmost. Appends to `steps`, if given.
  Effects play(Shape shape, int column, std::vector<Step>* steps = nullptr);

  int tiles() const;

 private:
  int height_of(int column) const;
  void land(Shape shape, int column);
  bool clear_full_rows(Rows& before_fall, Effects& effects);
  void remove_row(int level, Effects& effects);
  void settle_pieces(Effects& effects);

  Gravity gravity_;
  Rows rows_{};
};

}  // namespace gauntlet::solve::monominodomino
