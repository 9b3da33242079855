#include "gen/values/table/matrix.h"

#include <array>

#include <fmt/core.h>

#include "gen/grammar/prose.h"
#include "gen/read/reader.h"
#include "gen/readers.h"
#include "gen/sample/chooser.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {

void Matrix::declare(Compiler& compiler, const Node& named, const Node& size) {
  if (!size.is_list() || size.items.size() != 2) size.fail("expected two sizes: [ROWS, COLUMNS]");
  extents.push_back(compiler.extent("the rows of " + named.key, size.items[0], false));
  extents.push_back(compiler.extent("the columns of " + named.key, size.items[1], false));
  variable = compiler.declare(named.key, named.key_at, Role::kElement, extents);
  compiler[variable].width = extents[1];
  elements = {variable};
}

Layout Matrix::layout(Int columns) const {
  return {{&variable, 1}, static_cast<std::size_t>(columns), spaced};
}

Matrix::Size Matrix::open(Chooser& chooser, Sink& sink) const {
  const Size size = {static_cast<std::size_t>(chooser[extents[0]]),
                     static_cast<std::size_t>(chooser[extents[1]])};
  sink.open(layout(size.columns), size.columns);
  for (std::size_t row = 0; size.columns == 0 && row < size.rows; ++row) sink.end_line();
  return size;
}

std::vector<Int> Matrix::refitted(const Value& old, Size size) {
  const auto width = static_cast<std::size_t>(old.number);
  if (width == size.columns && old.items.size() == size.rows * width) return old.items;
  std::vector<Int> items(size.rows * size.columns, kFresh);
  for (std::size_t row = 0; row < size.rows && (row + 1) * width <= old.items.size(); ++row) {
    std::copy_n(old.items.data() + row * width, std::min(width, size.columns),
                items.data() + row * size.columns);
  }
  return items;
}

bool Matrix::sample(Chooser& chooser, const Value* old, Sink& sink) const {
  const Size size = open(chooser, sink);
  const Int cells = size.rows * size.columns;
  const bool free = !symmetric && diagonal == kNoVar;
  if (cells == 0 || (old == nullptr && free && chooser.shape(variable).empty())) {
    return chooser.stream(variable, cells, sink);
  }
  chooser.check_held(variable, cells);
  std::vector<Int> items = old != nullptr
                               ? refitted(*old, size)
                               : chooser.shaped(variable, cells, chooser.allowed(variable), false);
  std::vector<Int> corner;
  std::vector<Int> others;
  const auto for_each_cell = [&](const auto& visit) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      visit(items[i], i / size.columns, i % size.columns);
    }
  };
  if (diagonal != kNoVar) {
    for (std::size_t i = 0; i < size.rows; ++i) corner.push_back(items[i * size.columns + i]);
    if (!chooser.resolve({&diagonal, 1}, corner) || !chooser.keep({&diagonal, 1}, corner))
      return false;
  }
  if (!chooser.resolve({&variable, 1}, items)) return false;
  if (!free) {
    for_each_cell([&](Int& cell, std::size_t row, std::size_t column) {
      if (symmetric && column < row) cell = items[column * size.columns + row];
      if (diagonal != kNoVar && row == column) {
        cell = corner[row];
      } else {
        others.push_back(cell);
      }
    });
  }
  if (!chooser.keep({&variable, 1}, free ? items : others)) return false;
  sink.items(items);
  return true;
}

bool Matrix::read_by_cell(Reader& reader) const {
  const Int size = reader[extents[0]];
  std::vector<Int> cells;
  for (Int row = 0; row < size; ++row) {
    reader.set_row(row);
    for (Int column = 0; column < size; ++column) {
      Int value = 0;
      if (!reader.element(row == column && diagonal != kNoVar ? diagonal : variable, value))
        return false;
      if (!symmetric) continue;
      cells.push_back(value);
      const Int mirror =
          column < row ? cells[static_cast<std::size_t>(column * size + row)] : value;
      if (mirror == value) continue;
      return reader.fail([&] {
        const Variable& cell = reader.grammar()[variable];
        return fmt::format(
            "{0}[{1}][{2}] = {3} differs from {0}[{2}][{1}] = {4}, but {0} is symmetric", cell.name,
            row + 1, column + 1, cell.notation.write(value), cell.notation.write(mirror));
      });
    }
    if (!reader.end_line()) return false;
  }
  return true;
}

bool Matrix::read(Reader& reader) const {
  reader.open(variable, layout(reader[extents[1]]), reader[extents[1]]);
  if (symmetric || diagonal != kNoVar) return read_by_cell(reader);
  for (Int row = 0; row < reader[extents[0]]; ++row) {
    reader.set_row(row);
    if (!reader.elements(variable, extents[1], spaced) || !reader.end_line()) return false;
  }
  return true;
}

void Matrix::mutate(Value& value, Rng& rng) const {
  if (!symmetric || value.items.empty()) return Compound::mutate(value, rng);
  // Only the cells on and above the diagonal count.
  const std::size_t a = rng.below(extent(value, 0));
  const std::size_t b = rng.below(extent(value, 1));
  Int& cell =
      value.items[std::min(a, b) * extent(value, 1) + (a < b || a >= extent(value, 1) ? b : a)];
  cell = nudged(cell, rng);
}

std::size_t Matrix::extent(const Value& value, std::size_t axis) const {
  const auto columns = static_cast<std::size_t>(value.number);
  return axis == 1 || columns == 0 ? columns : value.items.size() / columns;
}

void Matrix::rearrange(Value& value, std::size_t axis, const Sources& sources,
                       bool /*merge*/) const {
  const std::size_t columns = extent(value, 1);
  if (axis == 0) {
    value.items = gathered(value.items, columns, sources);
    return;
  }
  Sources cells;
  for (std::size_t row = 0; row < extent(value, 0); ++row) {
    for (const std::size_t source : sources) {
      cells.push_back(source < columns ? row * columns + source : kNew);
    }
  }
  value.items = gathered(value.items, 1, cells);
  value.number = sources.size();
}

ReaderCall Matrix::reader_call() const {
  return {"read_matrix", {{"symmetric", symmetric}, {"diagonal", ReaderCall::Named{diagonal}}}};
}

std::string Matrix::explain(const Prose& prose) const {
  return fmt::format("The next {} contain {} each: the {}matrix {}.{}",
                     prose.count(extents[0], "line"), prose.count(extents[1], prose.noun(variable)),
                     symmetric ? "symmetric " : "", prose.name(variable),
                     diagonal == kNoVar ? ""
                                        : fmt::format(" Its diagonal has the bounds of {} instead.",
                                                      prose.name(diagonal)));
}

namespace {

void compile_matrix(Compiler& compiler, const Node& named) {
  const auto matrix = std::make_shared<Matrix>();
  matrix->declare(compiler, named, named.get("matrix"));
  matrix->symmetric = flag(named, "symmetric");
  compiler.define(matrix->variable, named.get("of"));
  compiler[matrix->variable].shapes = simple_shapes(compiler[matrix->variable]);
  if (const Node* diagonal = named.find("diagonal")) {
    matrix->diagonal =
        compiler.declare("diagonal", diagonal->key_at, Role::kElement, {matrix->extents[0]});
    compiler[matrix->diagonal].path.push_back(named.key);
    define_simple(compiler, matrix->diagonal, *diagonal);
    compiler[matrix->variable].diagonal = matrix->diagonal;
    matrix->elements.push_back(matrix->diagonal);
    const Notation& own = compiler[matrix->diagonal].notation;
    const Notation& other = compiler[matrix->variable].notation;
    if (!own.is_number() || !other.is_number() || own.places != other.places) {
      diagonal->fail("a diagonal and the other cells are numbers with the same places");
    }
  }
  if (matrix->symmetric || matrix->diagonal != kNoVar) {
    matrix->needs.push_back(compiler.formula("n == m",
                                             {{"n", matrix->extents[0]}, {"m", matrix->extents[1]}},
                                             named.key + " is square", named.at));
  }
  compiler.add(matrix);
}

constexpr auto kMatrixOptions = std::to_array<Option>({
    {"matrix",
     R"("type": "array", "items": {"type": ["string", "number"]}, "minItems": 2, "maxItems": 2)",
     "[rows, columns]"},
    {"of", Option::kValue, "An element."},
    {"symmetric", Option::kFlag, "Equal to its transpose."},
    {"diagonal", Option::kValue, "The elements of the diagonal."},
});

}  // namespace

constexpr Kind kMatrixKind(kMatrixOptions, Kind::Takes::kLines, Kind::Size::kStated, compile_matrix,
                           array_shape_names, assets::read_tables_py);

}  // namespace gauntlet::gen
