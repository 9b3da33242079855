#include "gen/infer/counts.h"

#include <algorithm>

#include "core/base/text.h"
#include "gen/infer/structures.h"
#include "gen/infer/values.h"

namespace gauntlet::gen::infer {
namespace {

// Shorter text is one longer than some number, or twice as long, by chance.
constexpr std::size_t kTellingLength = 4;

bool contains(const std::vector<Variable>& variables, Variable variable) {
  return std::ranges::find(variables, variable) != variables.end();
}

bool is_binary(const Column::Cell& cell) {
  return cell.token->find_first_not_of("01") == std::string::npos;
}

// Rows of digits that are as long as a variable says are no numbers.
bool could_be_digits(const Column& column) {
  const bool several = column.cells.size() >= 3;
  return std::ranges::all_of(column.cells,
                             [&](const Column::Cell& cell) {
                               return is_number(*cell.token) && (several || is_binary(cell));
                             }) &&
         std::ranges::any_of(column.cells,
                             [](const Column::Cell& cell) { return cell.token->size() > 2; });
}

// From 1 if both can be, and otherwise from 0.
std::optional<std::pair<Index, Index>> as_cell(const Column& first, const Column& second,
                                               Variable height, Variable width) {
  for (const int from : {1, 0}) {
    if (first.lies_within(from, height, from - 1) && second.lies_within(from, width, from - 1)) {
      return std::pair{Index{height, from}, Index{width, from}};
    }
  }
  return std::nullopt;
}

}  // namespace

Counts::Counts(const Layout& layout) : layout_(layout), sizes_(sizes_of(layout)) {
  for (std::size_t step = 0; step < layout_.steps.size(); ++step) {
    const std::vector<Row> rows = rows_of(layout_, step);
    std::optional<Variable> width = layout_.steps[step].length.variable;
    for (std::size_t position = 0; position < layout_.steps[step].scalars; ++position) {
      width = length_of(step, Column::at(rows, position)).value_or(Size{}).variable;
      if (width) sizes_.push_back(*width);
    }
    if (!layout_.steps[step].rows) continue;
    const std::optional<Variable> height = layout_.steps[step].rows.value_or(Size{}).variable;
    if (height && width && height != width) boards_.emplace_back(*height, *width);
    if (look_typed(layout_.steps[step], rows)) {
      for (const auto& [tag, alike] : rows_by_first_token(rows)) note_first_index(step, alike, 1);
    } else if (layout_.steps[step].scalars >= 2) {
      note_first_index(step, rows, 0);
    }
    if (layout_.steps[step].scalars < 2) continue;
    if (const auto cell = cell_of(step, rows, 0)) {
      boards_.emplace_back(cell->first.count, cell->second.count);
      counted_.insert(counted_.end(), {cell->first.count, cell->second.count});
    } else if (const auto index = index_of(step, Column::pair_at(rows, 0))) {
      counted_.push_back(index->count);
    }
  }
}

void Counts::note_first_index(std::size_t step, const std::vector<Row>& rows,
                              std::size_t position) {
  if (rows.empty() || rows.front().line->size() <= position) return;
  const std::optional<Index> index = index_of(step, Column::at(rows, position));
  from_zero_ = from_zero_ || (index && index->first == 0);
}

bool Counts::is_size(Variable variable) const { return contains(sizes_, variable); }

bool Counts::counts_something(Variable variable) const {
  return is_size(variable) || contains(counted_, variable);
}

bool Counts::is_exponent(Variable variable) const {
  return std::ranges::any_of(layout_.steps, [=](const Step& step) {
    return step.length.is_power && step.length.variable == variable;
  });
}

bool Counts::are_sides(Variable one, Variable other) const {
  return std::ranges::count(boards_, std::pair{one, other}) > 0 ||
         std::ranges::count(boards_, std::pair{other, one}) > 0;
}

std::optional<Size> Counts::length_of(std::size_t step, const Column& column) const {
  const ValueKind kind = kind_of(column);
  if (column.cells.empty() || kind == ValueKind::kDecimal) return std::nullopt;
  if (kind == ValueKind::kInteger && !could_be_digits(column)) return std::nullopt;
  const auto is_long = [](const Column::Cell& cell) {
    return cell.token->size() >= kTellingLength;
  };
  const std::vector<Variable> stated = sizes_of(layout_);
  // A few short numbers are as long as another list by chance.
  const bool may_be_chance = kind == ValueKind::kInteger && column.cells.size() <= kTellingLength &&
                             std::ranges::none_of(column.cells, is_long) &&
                             !std::ranges::all_of(column.cells, is_binary);
  const std::optional<Variable> height = layout_.steps[step].rows.value_or(Size{}).variable;
  for (const auto& [scale, offset] : kCommonFormulas) {
    // Of several that fit, one that has no other use.
    std::optional<Size> found;
    for (const Variable variable : variables_before(layout_, step)) {
      if (variable.position > 0 && (scale != 1 || offset != 0)) continue;
      if (may_be_chance && variable != height && contains(stated, variable)) continue;
      const Size size{variable, scale, offset};
      if (column.has_length(size) && (!found || contains(stated, found->variable.value())))
        found = size;
    }
    if (found || kind != ValueKind::kText || std::ranges::none_of(column.cells, is_long))
      return found;
  }
  return std::nullopt;
}

// A number counts things that can be pointed at if it is an earlier size, or if it comes before the
// number of these rows, as n does in "n m". That rows are numbered by themselves is rarer than
// chance, but for the n-1 edges of a tree.
std::optional<Index> Counts::index_of(std::size_t step, const Column& column) const {
  const Size rows = layout_.steps[step].rows.value_or(Size{});
  if (column.cells.empty()) return std::nullopt;
  // Nothing but zeros fill the place of a value that one kind of query lacks.
  const bool is_filler = summary_of(column) == "0" && layout_.steps[step].scalars > 2 &&
                         column.cells.size() < rows_of(layout_, step).size();
  if (is_filler && !from_zero_) return std::nullopt;
  for (const Variable variable : variables_before(layout_, step)) {
    if (variable == rows.variable && rows.offset != -1) continue;
    const bool leads = rows.variable && variable < *rows.variable;
    if (!leads && !counts_something(variable)) continue;
    if (!from_zero_ && column.lies_within(1, variable, 0)) return Index{variable, 1};
    if (column.lies_within(0, variable, -1)) return Index{variable, 0};
    if (column.lies_within(0, variable, 0)) return Index{variable, 0, true};
  }
  return std::nullopt;
}

// The sides are those of a grid or matrix, or the "n m" of an "n m k" whose k counts these rows.
std::optional<std::pair<Index, Index>> Counts::cell_of(std::size_t step,
                                                       const std::vector<Row>& rows,
                                                       std::size_t position) const {
  if (rows.empty() || rows.front().line->size() < position + 2) return std::nullopt;
  std::vector<std::pair<Variable, Variable>> boards = boards_;
  const std::optional<Variable> count = layout_.steps[step].rows.value_or(Size{}).variable;
  if (count && count->position == 2) {
    const Variable height{count->step, 0};
    const Variable width{count->step, 1};
    if (!counts_something(height) && !counts_something(width)) boards.emplace_back(height, width);
  }
  const Column first = Column::at(rows, position);
  const Column second = Column::at(rows, position + 1);
  for (const auto& [height, width] : boards) {
    if (std::max(height, width) >= Variable{step, position}) continue;
    if (layout_.steps[height.step].rows || layout_.steps[width.step].rows) continue;
    if (const auto cell = as_cell(first, second, height, width)) return cell;
    if (const auto cell = as_cell(first, second, width, height)) return cell;
  }
  return std::nullopt;
}

}  // namespace gauntlet::gen::infer
