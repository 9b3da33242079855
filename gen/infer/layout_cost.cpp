#include "gen/infer/layout_cost.h"

#include <algorithm>

#include "gen/infer/column.h"

namespace gauntlet::gen::infer {
namespace {

constexpr int kStep = 10;
constexpr int kScalar = 3;
constexpr int kSize = 2;
constexpr int kOneShort = 3;     // n-1, for the first number of its line
constexpr int kArithmetic = 15;  // any other formula
constexpr int kUnstatedSize = 20;
constexpr int kUnstatedRows = 55;
constexpr int kInlineSize = 12;  // a length on the line of its array
constexpr int kReusedSize = 4;
constexpr int kSizeOutOfOrder = 1;
constexpr int kAlwaysOne = 3;
constexpr int kNarrowMatrix = 10;
constexpr int kBranch = 3;
constexpr int kMixedColumn = 25;
constexpr int kIdleOne = 6;  // a 1 that counts nothing
constexpr std::size_t kMostBranches = 10;

int cost_of(Layout::Repetition repetition) {
  switch (repetition) {
    case Layout::Repetition::kOnce:
      return 0;
    case Layout::Repetition::kCounted:
      return kStep + kScalar + 2 * kSize;
    case Layout::Repetition::kUntilLine:
      return kStep + kSize;
    case Layout::Repetition::kUntilEnd:
      return kUnstatedRows + 2 * kSize;
  }
  return 0;
}

bool never_exceeds(const Layout& layout, const Size& size, std::int64_t most) {
  return std::ranges::all_of(
      layout.cases, [&](const Case& seen) { return value_in(seen, size).value_or(0) <= most; });
}

int cost_of(const Layout& layout, const Size& size, std::size_t step) {
  if (!size.variable) return kUnstatedSize;
  if (size.variable->step == step) return kInlineSize;
  const int cost = kSize + (never_exceeds(layout, size, 1) ? kAlwaysOne : 0);
  if (size.scale == 1 && size.offset == 0) return cost;
  if (size.offset == -1 && size.variable->position == 0) return cost + kOneShort;
  return cost + (never_exceeds(layout, size, 3) ? kArithmetic : kArithmetic / 2);
}

// Rows of two or three numbers are as wide as some variable by chance, unless the sizes stand
// before them as a matrix's do: "n m", or "n" alone.
bool is_doubtful_matrix(const Layout& layout, const Step& step) {
  const std::optional<Variable> height = step.rows.value_or(Size{}).variable;
  const std::optional<Variable> width = step.length.variable;
  if (!height || !width || step.scalars > 0 || !never_exceeds(layout, step.length, 4)) return false;
  if (step.length.scale != 1 || step.length.offset != 0 || step.rows->offset != 0) return true;
  if (*width == Variable{height->step, height->position + 1}) return false;
  return width != height || layout.steps[width->step].scalars > 1 ||
         never_exceeds(layout, step.length, 2);
}

int cost_of_scalars(const std::vector<Row>& rows, std::size_t scalars) {
  int cost = 0;
  for (std::size_t position = 0; position < scalars && cost < kImplausible; ++position) {
    cost += kScalar + (Column::at(rows, position).mixes_numbers_and_words() ? kMixedColumn : 0);
  }
  return cost;
}

int cost_of_branches(const std::vector<Row>& rows) {
  const auto branches = rows_by_first_token(rows);
  if (branches.size() > kMostBranches) return kImplausible;
  int cost = Column::at(rows, 0).mixes_numbers_and_words() ? kMixedColumn : 0;
  for (const auto& [tag, alike] : branches) {
    const std::size_t width = alike.front().line->size();
    const auto differs = [&](const Row& row) { return row.line->size() != width; };
    if (std::ranges::any_of(alike, differs)) return kImplausible;
    if (integer_of(tag) && tag.size() > 1) return kImplausible;
    cost += kBranch + cost_of_scalars(alike, width) - kScalar;
  }
  return cost;
}

// A board may have a fixed size, and a tree has a row less than it has vertices. Other rows are
// nearly always counted.
int cost_of_rows(const Layout& layout, std::size_t index, const Size& count,
                 const std::vector<Row>& rows) {
  const std::size_t scalars = layout.steps[index].scalars;
  if (!count.variable) {
    if (scalars != 1 || layout.steps[index].form != Step::Form::kFixed) return kUnstatedRows;
    const auto is_board_row = [&](const Row& row) {
      const std::string& token = row.line->front();
      return !integer_of(token) && token.size() == rows.front().line->front().size();
    };
    return std::ranges::all_of(rows, is_board_row) ? kUnstatedSize : kUnstatedRows;
  }
  const int cost = cost_of(layout, count, index);
  if (count.offset == 0) return cost;
  if (scalars == 0) return cost + kArithmetic;
  const Column ends = scalars == 1 ? Column::at(rows, 0) : Column::pair_at(rows, 0);
  return cost + (ends.lies_within(0, *count.variable, 0) ? 0 : kArithmetic);
}

int cost_of_step(const Layout& layout, std::size_t index) {
  const Step& step = layout.steps[index];
  const std::vector<Row> rows = rows_of(layout, index);
  int cost = kStep + cost_of_scalars(rows, step.scalars);
  if (step.rows) cost += cost_of_rows(layout, index, *step.rows, rows);
  if (step.form == Step::Form::kFixed) return cost;
  if (step.form == Step::Form::kTyped) return cost + cost_of_branches(rows);
  if (Column::from(rows, step.scalars).mixes_numbers_and_words()) cost += kMixedColumn;
  if (step.form == Step::Form::kFree) return cost + kUnstatedRows + kUnstatedSize;
  return cost + cost_of(layout, step.length, index) +
         (is_doubtful_matrix(layout, step) ? kNarrowMatrix : 0);
}

}  // namespace

int cost_of_steps(const Layout& layout) {
  int cost = cost_of(layout.repetition);
  for (std::size_t step = 0; step < layout.steps.size(); ++step) cost += cost_of_step(layout, step);
  const std::vector<Variable> sizes = sizes_of(layout);
  for (auto size = sizes.begin(); size != sizes.end(); ++size) {
    if (std::find(sizes.begin(), size, *size) != size) {
      cost += kReusedSize;
    } else if (size != sizes.begin() && *size < size[-1]) {
      cost += kSizeOutOfOrder;
    }
  }
  return cost;
}

int cost_of_leftovers(const Layout& layout) {
  const std::vector<Variable> sizes = sizes_of(layout);
  int cost = 0;
  for (const Variable variable : variables_before(layout, layout.steps.size() - 1)) {
    const auto is_one = [&](const Case& seen) { return value_in(seen, variable) == 1; };
    if (std::ranges::count(sizes, variable) == 0 && std::ranges::all_of(layout.cases, is_one)) {
      cost += kIdleOne;
    }
  }
  return cost;
}

}  // namespace gauntlet::gen::infer
