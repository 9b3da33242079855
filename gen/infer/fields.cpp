#include "gen/infer/fields.h"

#include <algorithm>

#include <fmt/core.h>

#include "gen/infer/structures.h"
#include "gen/infer/values.h"

namespace gauntlet::gen::infer {
namespace {

constexpr int kSizeExponent = 2;       // a brute force copes with sizes up to 100
constexpr int kParameterExponent = 4;  // a number beside sizes may be a table's size itself
constexpr std::size_t kEnoughRows = 3;

bool contains(const std::vector<Variable>& variables, Variable variable) {
  return std::ranges::find(variables, variable) != variables.end();
}

bool is_binary(const Column& column) {
  return std::ranges::all_of(column.cells, [](const Column::Cell& cell) {
    return cell.token->size() > 2 && cell.token->find_first_not_of("01") == std::string::npos;
  });
}

}  // namespace

FieldGuesser::FieldGuesser(const Layout& layout, Draft& draft)
    : layout_(layout), draft_(draft), sizes_(sizes_of(layout)) {
  find_implied_sizes();
}

void FieldGuesser::find_implied_sizes() {
  for (std::size_t step = 0; step < layout_.steps.size(); ++step) {
    const std::vector<Row> rows = rows_of(layout_, step);
    for (std::size_t position = 0; position < layout_.steps[step].scalars; ++position) {
      if (const auto length = length_of(step, Column::at(rows, position)))
        sizes_.push_back(*length);
    }
    if (!layout_.steps[step].rows) continue;
    if (look_typed(layout_.steps[step], rows)) {
      for (const auto& [tag, alike] : rows_by_first_token(rows)) note_first_index(step, alike, 1);
    } else if (layout_.steps[step].scalars >= 2) {
      note_first_index(step, rows, 0);
    }
    if (layout_.steps[step].scalars < 2) continue;
    if (const auto index = index_of(step, Column::pair_at(rows, 0)))
      counted_.push_back(index->count);
  }
}

void FieldGuesser::note_first_index(std::size_t step, const std::vector<Row>& rows,
                                    std::size_t position) {
  if (rows.empty() || rows.front().line->size() <= position) return;
  const std::optional<Index> index = index_of(step, Column::at(rows, position));
  from_zero_ = from_zero_ || (index && index->first == 0);
}

bool FieldGuesser::is_size(Variable variable) const { return contains(sizes_, variable); }

std::string FieldGuesser::text_of(const Size& size) const {
  if (!size.variable) return std::to_string(size.offset);
  return (size.scale == 1 ? "" : fmt::format("{}*", size.scale)) + name_of(*size.variable) +
         (size.offset == 0 ? "" : fmt::format("{:+}", size.offset));
}

std::optional<Variable> FieldGuesser::length_of(std::size_t step, const Column& column) const {
  const ValueKind kind = kind_of(column);
  if (column.cells.empty() || kind == ValueKind::kDecimal) return std::nullopt;
  if (kind == ValueKind::kInteger && !is_binary(column)) return std::nullopt;
  // Of several that fit, one that has no other use.
  const std::vector<Variable> stated = sizes_of(layout_);
  std::optional<Variable> found;
  for (const Variable variable : variables_before(layout_, step)) {
    if (column.has_length(variable) && (!found || contains(stated, *found))) found = variable;
  }
  return found;
}

// A number counts things that can be pointed at if it is an earlier size, or if it comes before the
// number of these rows, as n does in "n m". That rows are numbered by themselves is rarer than
// chance, but for the n-1 edges of a tree.
std::optional<Index> FieldGuesser::index_of(std::size_t step, const Column& column) const {
  const Size rows = layout_.steps[step].rows.value_or(Size{});
  if (column.cells.empty()) return std::nullopt;
  for (const Variable variable : variables_before(layout_, step)) {
    if (variable == rows.variable && rows.offset != -1) continue;
    const bool leads = rows.variable && variable < *rows.variable;
    if (!leads && !is_size(variable) && !contains(counted_, variable)) continue;
    if (!from_zero_ && column.lies_within(1, variable, 0)) return Index{variable, 1};
    if (column.lies_within(0, variable, -1)) return Index{variable, 0};
    if (column.lies_within(0, variable, 0)) return Index{variable, 0, true};
  }
  return std::nullopt;
}

Field FieldGuesser::plain_field(std::size_t step, const Column& column) {
  const std::optional<Variable> length = length_of(step, column);
  const bool text = length || kind_of(column) == ValueKind::kText;
  return {draft_.fresh_name(text ? "s p w" : "x y z w"),
          guess_value(column, length ? name_of(*length) : ""), summary_of(column)};
}

Field FieldGuesser::header_field(Variable variable, const Column& column) {
  const std::vector<std::int64_t> values = column.integers();
  if (is_size(variable) || contains(counted_, variable)) {
    return {draft_.fresh_name("n m q k"), guess_range(values, kSizeExponent), summary_of(column)};
  }
  if (values.empty() || sizes_.empty() || length_of(variable.step, column)) {
    return plain_field(variable.step, column);
  }
  for (const auto& [earlier, name] : names_) {
    if (!is_size(earlier) && !contains(counted_, earlier)) continue;
    if (layout_.steps[earlier.step].rows) continue;
    if (column.lies_within(1, earlier, 0)) {
      return {draft_.fresh_name("k x y"), "1.." + name, summary_of(column)};
    }
    if (column.lies_within(0, earlier, -1)) {
      return {draft_.fresh_name("k x y"), "0.." + name + "-1", summary_of(column)};
    }
  }
  return {draft_.fresh_name("x y z"), guess_range(values, kParameterExponent), summary_of(column)};
}

// One index at `position`, or two of the same kind, or none.
std::vector<Field> FieldGuesser::index_fields(std::size_t step, const std::vector<Row>& rows,
                                              std::size_t position, std::size_t end) {
  const Column left = Column::at(rows, position);
  const auto pair =
      position + 1 < end ? index_of(step, Column::pair_at(rows, position)) : std::nullopt;
  const auto index = pair ? pair : index_of(step, left);
  if (!index) return {};
  const std::string count = name_of(index->count);
  const std::string last = index->first == 1 || index->past_end ? count : count + "-1";
  const std::string range = fmt::format("{}..{}", index->first, last);
  if (!pair) return {{draft_.fresh_name("i j"), range, summary_of(left)}};

  const Column right = Column::at(rows, position + 1);
  if (!never_above(left, right)) {
    return {{draft_.fresh_name("u"), range, summary_of(left)},
            {draft_.fresh_name("v"), range, summary_of(right)}};
  }
  const bool half_open =
      index->past_end && std::ranges::equal(left.integers(), right.integers(), std::less());
  const std::string name = draft_.fresh_name("l");
  return {{name, half_open ? "0.." + count + "-1" : range, summary_of(left)},
          {draft_.fresh_name("r"), name + (half_open ? "+1.." : "..") + last, summary_of(right)}};
}

std::vector<Field> FieldGuesser::scalars(std::size_t step, const std::vector<Row>& rows,
                                         std::size_t begin, std::size_t end) {
  std::vector<Field> fields;
  const bool repeated = layout_.steps[step].rows.has_value();
  bool after_plain = false;
  for (std::size_t position = begin; position < end; position = begin + fields.size()) {
    const Variable variable{step, position};
    const Column column = Column::at(rows, position);
    if (!repeated || is_size(variable)) {
      fields.push_back(header_field(variable, column));
      names_[variable] = fields.back().name;
      continue;
    }
    // What follows a pair of indices, as in "l r x", is a value even if it happens to be small.
    const bool after_pair = fields.size() == 2 && end - begin == 3 && !after_plain;
    std::vector<Field> indices;
    if (!after_pair) indices = index_fields(step, rows, position, end);
    fields.insert(fields.end(), indices.begin(), indices.end());
    if (!indices.empty()) continue;

    Field field = plain_field(step, column);
    if (after_plain && end - begin == 2 && rows.size() >= kEnoughRows &&
        never_above(Column::at(rows, position - 1), column)) {
      field.value = fields.back().name + field.value.substr(field.value.find(".."));
    }
    fields.push_back(field);
    after_plain = true;
  }
  return fields;
}

Field FieldGuesser::array(std::size_t step, const std::vector<Row>& rows) {
  const Step& form = layout_.steps[step];
  const Column column = Column::from(rows, form.scalars);
  const std::string seen = summary_of(column);
  std::string size = text_of(form.length);
  if (form.form == Step::Form::kFree) {
    std::vector<std::int64_t> lengths;
    lengths.reserve(rows.size());
    for (const Row& row : rows) lengths.push_back(std::ssize(*row.line));
    size = guess_range(lengths, kSizeExponent);
  }
  const auto from = [](int first) { return first == 0 ? ", from: 0" : ""; };
  const bool alone = form.scalars == 0 && form.length.variable;
  const bool one_short = alone && form.length.offset == -1 && !form.rows;
  if (const auto first = one_short ? as_parent_arrays(rows) : std::nullopt) {
    return {draft_.fresh_name("parents"),
            fmt::format("{{tree: {}, format: parents{}}}", text_of({form.length.variable}),
                        from(*first)),
            seen};
  }
  if (const auto first = alone ? as_permutations(rows) : std::nullopt) {
    return {draft_.fresh_name("p"), fmt::format("{{permutation: {}{}}}", size, from(*first)), seen};
  }
  return {draft_.fresh_name("a b c d"),
          fmt::format("{{array: {}, of: {}{}}}", size, guess_value(column),
                      alone && look_sorted(rows) ? ", sorted: true" : ""),
          seen};
}

}  // namespace gauntlet::gen::infer
