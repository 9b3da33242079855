#pragma once

#include <array>
#include <string_view>

namespace gauntlet::solve::puyo {

constexpr int kHeight = 12;
constexpr int kWidth = 6;
constexpr std::string_view kColours = "RGBPY";

// A set of cells: sixteen bits for each column, from the floor up. The four spare bits keep a
// shift by one from reaching the next column.
using Cells = unsigned __int128;

constexpr int kColumnBits = 16;

constexpr Cells cell_at(int level, int column) {
  return Cells{1} << (kColumnBits * column + level);
}

// What one link of a chain did.
struct Link {
  Cells popped = 0;
  Cells survivors = 0;  // before they fell
  int groups = 0;
  int colours = 0;
  int largest = 0;  // group
};

// How far the puyos of a link had come down after the link before it.
struct Descent {
  int fall = 0;  // the farthest that one of them fell
  int gaps = 0;  // the most separate holes that one of them fell through
};

Descent descent_between(const Link& cause, const Link& effect);

class Field {
 public:
  // Throws MalformedInput.
  explicit Field(std::string_view input);

  // Pops every group of four or more and lets the rest fall. No group: the chain has ended.
  Link pop();

  char at(int level, int column) const;
  int puyos() const;
  int height() const;
  int contacts() const;  // pairs of neighbours of one colour

 private:
  Cells occupied() const;
  void close(Cells holes);

  std::array<Cells, kColours.size()> by_colour_{};
};

int count(Cells cells);

// The smallest rectangle around some cells, counting from 1; all 0 for none.
struct Extent {
  int bottom = 0;
  int top = 0;
  int left = 0;
  int right = 0;
};

Extent extent_of(Cells cells);

}  // namespace gauntlet::solve::puyo
