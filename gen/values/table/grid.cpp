#include "gen/values/table/grid.h"

#include <array>
#include <deque>
#include <utility>

#include <fmt/core.h>

#include "gen/read/reader.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

// Lets the letters of each column fall.
void drop(std::vector<Int>& cells, std::size_t columns) {
  for (std::size_t column = 0; column < columns; ++column) {
    std::size_t floor = cells.size() + column;
    for (std::size_t cell = floor; cell >= columns;) {
      cell -= columns;
      if (cells[cell] == 0) continue;
      floor -= columns;
      if (floor != cell) cells[floor] = std::exchange(cells[cell], 0);
    }
  }
}

}  // namespace

bool Grid::is_border(std::size_t cell, Size size) const {
  return border && (cell < size.columns || cell / size.columns + 1 == size.rows ||
                    cell % size.columns == 0 || cell % size.columns + 1 == size.columns);
}

void Grid::draw_shape(std::vector<Int>& cells, Size size, std::string_view shape, Rng& rng) const {
  constexpr std::uint64_t kRarity = 10;
  const auto open = std::find(passable.begin(), passable.end(), true) - passable.begin();
  const Int floor = open < common ? open : 0;
  const Int wall = floor == common - 1 ? 0 : common - 1;
  const std::size_t margin = border ? 1 : 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::size_t row = cell / size.columns + 4 - margin;
    const std::size_t column = cell % size.columns;
    if (shape == "sparse" && !rng.one_in(kRarity)) cells[cell] = floor;
    if (shape == "dense" && !rng.one_in(kRarity)) cells[cell] = wall;
    if (shape == "checkerboard") cells[cell] = (row + column) % 2 == 0 ? floor : wall;
    if (shape == "snake") {
      const bool gap = column == (row % 4 == 1 ? size.columns - 1 - margin : margin);
      cells[cell] = row % 2 == 0 || gap ? floor : wall;
    }
  }
}

std::vector<Int> Grid::draft(Chooser& chooser, Size size) const {
  Rng& rng = chooser.rng();
  std::vector<Int> cells(size.rows * size.columns, kFresh);
  const std::string_view shape = chooser.shape(variable);
  if (!shape.empty()) draw_shape(cells, size, shape, rng);
  const Pick pick = chooser.pick(variable);
  if (gravity && shape.empty() && pick != Pick::kMax && chooser.allowed(variable).contains(0)) {
    const std::size_t deepest = rng.one_in(3) ? 0 : rng.below(size.rows + 1);
    for (std::size_t column = 0; column < size.columns; ++column) {
      const std::size_t gap = pick == Pick::kMin ? size.rows : rng.below(deepest + 1);
      for (std::size_t row = 0; row < gap; ++row) cells[row * size.columns + column] = 0;
    }
  }
  // Opposite corners make for the longest way.
  const bool far_apart =
      shape == "snake" || shape == "sparse" || pick == Pick::kMin || pick == Pick::kMax;
  const std::size_t corner = border ? size.columns + 1 : 0;
  if (far_apart && !once.empty() && corner < cells.size()) {
    cells[cells.size() - 1 - corner] = once.back();
    cells[corner] = once.front();
  }
  return cells;
}

void Grid::place_once(std::vector<Int>& cells, Size size, Int filler, Rng& rng) const {
  std::vector<int> missing;
  for (const int letter : once) {
    bool found = false;
    for (Int& cell : cells) {
      if (cell == letter && std::exchange(found, true)) cell = filler;
    }
    if (!found) missing.push_back(letter);
  }
  for (const int letter : missing) {
    std::size_t cell = rng.below(cells.size());
    while (is_border(cell, size) || is_once(cells[cell])) cell = (cell + 1) % cells.size();
    cells[cell] = letter;
  }
}

// A search from the first such cell in which walls cost 1 and other cells nothing, so that as few
// as can be are opened.
bool Grid::join(std::vector<Int>& cells, Size size, std::optional<Int> filler, bool all) const {
  const auto is_open = [&](std::size_t cell) {
    return passable[static_cast<std::size_t>(cells[cell])];
  };
  const bool only_once =
      !all && std::ranges::count_if(once, [&](int letter) { return passable[letter]; }) > 1;
  std::vector<std::size_t> targets;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (is_open(cell) && (!only_once || is_once(cells[cell]))) targets.push_back(cell);
  }
  if (targets.empty()) return true;
  std::vector<std::size_t> from(cells.size(), kNew);
  std::deque<std::size_t> queue = {from[targets[0]] = targets[0]};
  while (!queue.empty()) {
    const std::size_t cell = queue.front();
    queue.pop_front();
    const std::size_t column = cell % size.columns;
    for (const std::size_t next :
         {cell - size.columns, cell + size.columns, column > 0 ? cell - 1 : kNew,
          column + 1 < size.columns ? cell + 1 : kNew}) {
      if (next >= cells.size() || from[next] != kNew) continue;
      if (is_open(next)) {
        queue.push_front(next);
      } else if (filler && !is_border(next, size) && !is_once(cells[next])) {
        queue.push_back(next);
      } else {
        continue;
      }
      from[next] = cell;
    }
  }
  for (std::size_t cell : targets) {
    if (from[cell] == kNew) return false;
    for (; from[cell] != cell; cell = std::exchange(from[cell], cell)) {
      if (!is_open(cell)) cells[cell] = filler.value_or(0);
    }
  }
  return true;
}

bool Grid::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  const Size size = open(chooser, sink);
  const Int count = size.rows * size.columns;
  const bool free = once.empty() && !border && passable.empty() && !gravity;
  if (count == 0 || (old == nullptr && free && chooser.shape(variable).empty())) {
    return chooser.stream(variable, count, sink);
  }
  chooser.check_held(variable, count);
  std::vector<Int> cells = old != nullptr ? refitted(*old, size) : draft(chooser, size);
  ValueSet letters = chooser.allowed(variable);
  letters.limit({0, common - 1});
  if (letters.empty()) return chooser.dead_end({variable});
  ValueSet drawn = letters;
  if (gravity && letters.bounds().high > 0 && chooser.fill() == Fill::kRandom)
    drawn.limit(at_least(1));
  const auto make_common = [&] {
    for (Int& cell : cells) {
      if (cell == kFresh) {
        cell = chooser.draw(variable, drawn).value_or(0);
      } else if (!letters.contains(cell) && !is_once(cell)) {
        cell = letters.nearest(cell).value_or(0);
      }
    }
  };
  make_common();
  if (!chooser.grammar()[variable].is_plain()) {
    if (!chooser.resolve({&variable, 1}, cells)) return false;
    make_common();
  }
  for (std::size_t cell = 0; border && cell < cells.size(); ++cell) {
    if (is_border(cell, size)) cells[cell] = *border;
  }
  place_once(cells, size, letters.bounds().low, chooser.rng());
  if (gravity) drop(cells, size.columns);
  if (!passable.empty()) {
    const auto filler = std::find(passable.begin(), passable.end(), true) - passable.begin();
    // Pockets that no path enters would be wasted on a fresh maze.
    const bool can_dig = filler < common && !gravity;
    if (!join(cells, size, can_dig ? std::optional<Int>(filler) : std::nullopt,
              can_dig && old == nullptr)) {
      return chooser.dead_end({variable, nullptr, "cannot be made connected"});
    }
  }
  if (!chooser.keep({&variable, 1}, cells)) return false;
  sink.items(cells);
  return true;
}

bool Grid::read(Reader& reader) const {
  const Variable& letter = reader.grammar()[variable];
  const Size size = {static_cast<std::size_t>(reader[extents[0]]),
                     static_cast<std::size_t>(reader[extents[1]])};
  if (once.empty() && !border && passable.empty() && !gravity) return Matrix::read(reader);
  reader.open(variable, layout(size.columns), size.columns);
  const Scanner::Place start = reader.place();
  std::vector<Int> cells;
  std::vector<bool> is_covered;  // by column
  std::vector<bool> seen(letter.notation.alphabet.size());
  std::size_t cell = 0;
  const auto fault = [&](Int value) -> std::string {
    const std::size_t column = cell % size.columns;
    if (is_border(cell, size) && value != border) {
      return fmt::format("lies on the border, which is '{}'", letter.notation.write(*border));
    }
    if (value >= common && !is_border(cell, size)) {
      if (!is_once(value)) return "belongs only on the border";
      if (seen[value]) return "came before, but must appear once";
      seen[value] = true;
    }
    if (!gravity) return "";
    if (column == is_covered.size()) is_covered.push_back(false);
    if (value == 0 && is_covered[column]) return "is empty below a full cell, against gravity";
    is_covered[column] = value != 0;
    return "";
  };
  const auto inspect = [&](std::span<const Int> block) -> std::optional<Reader::Complaint> {
    for (std::size_t i = 0; i < block.size(); ++i, ++cell) {
      if (std::string message = fault(block[i]); !message.empty()) return {{i, std::move(message)}};
    }
    if (!passable.empty()) cells.insert(cells.end(), block.begin(), block.end());
    return std::nullopt;
  };
  for (std::size_t row = 0; row < size.rows; ++row) {
    reader.set_row(row);
    if (!reader.elements(variable, extents[1], spaced, inspect) || !reader.end_line()) return false;
  }
  for (const int needed : once) {
    if (seen[needed]) continue;
    return reader.fail(start, [&] {
      return fmt::format("{} has no '{}'", letter.name, letter.notation.write(needed));
    });
  }
  return passable.empty() || join(cells, size, std::nullopt, false) ||
         reader.fail(start, [&] { return letter.name + " is not connected"; });
}

void Grid::mutate(Value& value, Rng& rng) const {
  std::vector<Int>& cells = value.items;
  if (cells.empty()) return;
  const std::size_t columns = extent(value, 1);
  const std::size_t cell = rng.below(cells.size());
  const auto any_letter = [&]() -> Int {
    constexpr std::uint64_t kEmptyRarity = 16;
    if (!gravity || common == 1) return rng.below(common);
    return rng.one_in(kEmptyRarity) ? 0 : 1 + rng.below(common - 1);
  };
  switch (rng.below(3)) {
    case 0:
      cells[cell] = any_letter();
      break;
    case 1:
      std::swap(cells[cell], cells[rng.below(cells.size())]);
      break;
    default: {
      // One cell leaves its column, and it or a new one goes back in at another height.
      const std::size_t target = rng.below(extent(value, 0)) * columns + cell % columns;
      for (std::size_t at = cell; at != target;) {
        const std::size_t next = at < target ? at + columns : at - columns;
        std::swap(cells[at], cells[next]);
        at = next;
      }
      if (rng.one_in(2) || (gravity && cells[target] == 0)) cells[target] = any_letter();
    }
  }
}

}  // namespace gauntlet::gen
