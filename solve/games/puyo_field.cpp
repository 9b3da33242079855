#include "solve/games/puyo_field.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include <fmt/core.h>

#include "core/base/text.h"
#include "solve/games/tokens.h"

namespace gauntlet::solve::puyo {
namespace {

constexpr Cells kFloor =
    cell_at(0, 0) | cell_at(0, 1) | cell_at(0, 2) | cell_at(0, 3) | cell_at(0, 4) | cell_at(0, 5);

unsigned column_of(Cells cells, int column) {
  return static_cast<std::uint16_t>(cells >> (kColumnBits * column));
}

Cells with_neighbours(Cells cells) {
  return cells | cells << 1 | cells >> 1 | cells << kColumnBits | cells >> kColumnBits;
}

// A group has four or more cells just if one of them has three neighbours in it, or two adjacent
// ones have two each. This gives such cells.
Cells cores_of_groups(Cells cells) {
  const Cells up = cells & cells << 1;
  const Cells down = cells & cells >> 1;
  const Cells left = cells & cells << kColumnBits;
  const Cells right = cells & cells >> kColumnBits;
  const Cells three = (up & down & (left | right)) | (left & right & (up | down));
  const Cells two = (up & down) | (left & right) | ((up | down) & (left | right));
  return three | (two & (two << 1 | two << kColumnBits));
}

Cells flood(Cells start, Cells within) {
  for (Cells before = 0; before != start;) {
    before = start;
    start = with_neighbours(start) & within;
  }
  return start;
}

// For each byte, its place in kColours; then one value for '.', and one for anything else.
constexpr std::uint8_t kEmpty = kColours.size();
constexpr std::uint8_t kInvalid = kEmpty + 1;
constexpr auto kKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  kinds.fill(kInvalid);
  kinds['.'] = kEmpty;
  for (std::uint8_t i = 0; i < kEmpty; ++i) kinds[kColours[i]] = i;
  return kinds;
}();

}  // namespace

int count(Cells cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64));
}

Extent extent_of(Cells cells) {
  if (cells == 0) return {};
  unsigned levels = 0;
  unsigned columns = 0;
  for (int column = 0; column < kWidth; ++column) {
    levels |= column_of(cells, column);
    if (column_of(cells, column) != 0) columns |= 1U << column;
  }
  return {std::countr_zero(levels) + 1, static_cast<int>(std::bit_width(levels)),
          std::countr_zero(columns) + 1, static_cast<int>(std::bit_width(columns))};
}

Descent descent_between(const Link& cause, const Link& effect) {
  Descent descent;
  for (int column = 0; column < kWidth; ++column) {
    // The puyo that stands k-th in its column is the k-th survivor.
    const int height = std::bit_width(column_of(effect.popped, column));
    unsigned below = column_of(cause.survivors, column);
    while (std::popcount(below) > height) below ^= std::bit_floor(below);
    const unsigned holes = column_of(cause.popped, column);
    descent.fall = std::max(descent.fall, static_cast<int>(std::bit_width(below)) - height);
    descent.gaps = std::max(descent.gaps, std::popcount(below & holes << 1));
  }
  return descent;
}

Field::Field(std::string_view input) {
  constexpr auto kRow = [] {
    std::array<Cells, kWidth> cells{};
    for (int column = 0; column < kWidth; ++column) cells[column] = cell_at(0, column);
    return cells;
  }();
  // Each new row goes in at the floor and pushes the others up.
  std::array<Cells, kInvalid + 1> by_kind{};
  Tokens tokens(input);
  for (int i = 0; i < kHeight; ++i) {
    const std::string_view row = tokens.word("the twelfth row");
    for (Cells& cells : by_kind) cells <<= 1;
    for (std::size_t column = 0; column < std::min(row.size(), kRow.size()); ++column) {
      by_kind[kKinds[static_cast<unsigned char>(row[column])]] |= kRow[column];
    }
    if (row.size() != kWidth || by_kind[kInvalid] != 0) {
      tokens.fail(fmt::format("a row must be {} characters from .{}, not '{}'", kWidth, kColours,
                              printable_line(row, 20)));
    }
    const Cells undermined = by_kind[kEmpty] & ~(by_kind[kEmpty] >> 1) & kFloor;
    if (i > 0 && undermined != 0) {
      tokens.fail(
          fmt::format("column {} has an empty cell below a puyo", extent_of(undermined).left));
    }
  }
  tokens.expect_end();
  std::copy_n(by_kind.begin(), by_colour_.size(), by_colour_.begin());
}

Link Field::pop() {
  Link link;
  for (const Cells cells : by_colour_) {
    Cells cores = cores_of_groups(cells);
    if (cores != 0) ++link.colours;
    while (cores != 0) {
      const Cells group = flood(cores & -cores, cells);
      cores &= ~group;
      link.popped |= group;
      ++link.groups;
      link.largest = std::max(link.largest, count(group));
    }
  }
  link.survivors = occupied() & ~link.popped;
  close(link.popped);
  return link;
}

void Field::close(Cells holes) {
  // Each pass closes the lowest hole of every column. The top spare bit stops the borrow.
  constexpr Cells kGuards = kFloor << (kColumnBits - 1);
  while (holes != 0) {
    const Cells through_lowest = (holes | kGuards) ^ ((holes | kGuards) - kFloor);
    const auto lower = [&](Cells cells) {
      return (cells & through_lowest & ~holes) | (cells & ~through_lowest) >> 1;
    };
    for (Cells& cells : by_colour_) cells = lower(cells);
    holes = lower(holes);
  }
}

Cells Field::occupied() const {
  Cells all = 0;
  for (const Cells cells : by_colour_) all |= cells;
  return all;
}

char Field::at(int level, int column) const {
  for (std::size_t i = 0; i < kColours.size(); ++i) {
    if ((by_colour_[i] & cell_at(level, column)) != 0) return kColours[i];
  }
  return '.';
}

int Field::puyos() const { return count(occupied()); }

int Field::contacts() const {
  Cells upright = 0;
  Cells flat = 0;
  for (const Cells cells : by_colour_) {
    upright |= cells & cells >> 1;
    flat |= cells & cells >> kColumnBits;
  }
  return count(upright) + count(flat);
}

int Field::height() const { return extent_of(occupied()).top; }

}  // namespace gauntlet::solve::puyo
