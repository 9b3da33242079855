#include "gen/infer/relations.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

namespace gauntlet::gen::infer {
namespace {

constexpr std::size_t kMostHeaders = 12;
constexpr std::size_t kMostRelatedColumns = 5;
// So many agreeing observations are seldom chance.
constexpr std::size_t kTelling = 3;
constexpr std::size_t kConvincing = 5;

// How one series of integers compares with another, place by place.
struct Order {
  bool below = false;
  bool equal = false;
  bool above = false;

  Order(const std::vector<std::int64_t>& left, const std::vector<std::int64_t>& right) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      below |= left[i] < right[i];
      equal |= left[i] == right[i];
      above |= left[i] > right[i];
    }
  }
};

// The variable's value beside each cell.
std::vector<std::int64_t> beside(const Column& column, Variable variable) {
  std::vector<std::int64_t> values;
  const Case* last = nullptr;
  for (const Column::Cell& cell : column.cells) {
    const bool same = std::exchange(last, cell.seen) == cell.seen;
    values.push_back(same ? values.back() : value_in(*cell.seen, variable).value_or(0));
  }
  return values;
}

std::size_t count_different(const std::vector<std::int64_t>& values) {
  return std::set(values.begin(), values.end()).size();
}

}  // namespace

// Where the user has stated a value's bounds, whatever else the samples show of it is chance.
void Relations::consider(const std::string& name, const std::string& condition, bool is_rule,
                         Regularity::Weight otherwise) {
  using enum Regularity::Weight;
  const auto weight = choices_.is_given({name}) ? kStyle : is_rule ? kRule : otherwise;
  if (choices_.keeps({condition, weight, name, "of"})) {
    kept_.push_back(condition);
  }
}

// A statement's "0 <= l <= r <= 100" is typed as two ranges, which say nothing against the order.
void Relations::compare(const std::string& name, std::string_view sign, const std::string& other,
                        bool is_rule, Regularity::Weight otherwise) {
  using enum Regularity::Weight;
  const std::string condition = fmt::format("{} {} {}", name, sign, other);
  const std::vector<std::string> waived = choices_.waived();
  const bool is_chance =
      std::ranges::count(waived, condition) > 0 ||
      (choices_.is_given({name}) && !(is_rule && choices_.end_alike(name, other)));
  const auto weight = is_chance ? kStyle : is_rule ? kRule : otherwise;
  if (choices_.keeps({.claim = condition,
                      .weight = weight,
                      .name = name,
                      .option = "of",
                      .is_comparison = true})) {
    kept_.push_back(condition);
  }
}

void Relations::relate_header(const Field& field, const Integers& values, Variable variable) {
  const std::string& name = field.name;
  const std::size_t different = count_different(values);
  for (const Header& header : headers_) {
    const Integers others = beside(field.column, header.variable);
    const Order order(values, others);
    const bool sizes =
        counts_.counts_something(variable) && counts_.counts_something(header.variable);
    // Even one "2 7" is a range as often as not.
    const bool is_range =
        order.above && variable == Variable{header.variable.step, header.variable.position + 1};
    const bool telling = !sizes && values.size() > 1;
    // Samples are wider than they are high for the reader's sake.
    const Regularity::Weight otherwise = counts_.are_sides(variable, header.variable)
                                             ? Regularity::Weight::kStyle
                                             : Regularity::Weight::kPossibleRule;
    const auto one_less = [](std::int64_t a, std::int64_t b) { return a < b && a + 1 == b; };
    if (!order.below && !order.above) {
      consider(name, fmt::format("{} == {}", name, header.name), different > 1, otherwise);
    } else if (different > 1 && std::ranges::equal(values, others, one_less)) {
      consider(name, fmt::format("{} == {} - 1", name, header.name), true);
    }
    if (order.below != order.above) {
      const std::string sign = order.below ? "<" : ">";
      compare(name, sign + "=", header.name, telling || (is_range && !sizes), otherwise);
      if (!order.equal) compare(name, sign, header.name, telling, otherwise);
    } else if (!order.equal) {
      compare(name, "!=", header.name, values.size() >= kConvincing,
              sizes ? Regularity::Weight::kStyle : Regularity::Weight::kPossibleRule);
    }
  }
  const auto has_first_parity = [&](std::int64_t value) { return ((value ^ values[0]) & 1) == 0; };
  if (different > 1 && std::ranges::all_of(values, has_first_parity)) {
    consider(name, fmt::format("{} % 2 == {}", name, values[0] & 1),
             different >= kTelling || (counts_.counts_something(variable) && values[0] % 2 == 0));
  }
}

void Relations::bound_by_headers(const Field& field, const Integers& values) {
  for (const Header& header : headers_) {
    const Integers limits = beside(field.column, header.variable);
    const Order order(values, limits);
    if (order.above) continue;
    const auto is_far_below = [](std::int64_t value, std::int64_t limit) {
      return value < limit / 2;
    };
    const bool near = !std::ranges::equal(values, limits, is_far_below);
    consider(field.name, fmt::format("{} <= {}", field.name, header.name), near);
    if (order.equal) continue;
    consider(field.name, fmt::format("{} < {}", field.name, header.name),
             near && std::ranges::min(values) == 0);
  }
}

void Relations::relate_columns(const Field& left, const Field& right) {
  const Integers lefts = left.column.integers();
  const Integers rights = right.column.integers();
  if (lefts.empty() || lefts.size() != rights.size()) return;
  const Order order(rights, lefts);
  const auto [low, high] = order.above ? std::pair(&lefts, &rights) : std::pair(&rights, &lefts);
  const bool overlap = std::ranges::max(*low) >= std::ranges::min(*high);
  const bool telling = overlap && lefts.size() >= kTelling;
  if (order.below != order.above) {
    // r is l..n already.
    if (!right.value.starts_with(left.name + ".."))
      compare(right.name, order.below ? "<=" : ">=", left.name, telling);
  }
  // Only a position has a name in its range.
  const bool are_positions =
      std::ranges::any_of(left.value, [](char c) { return std::islower(c); });
  if (!order.equal) compare(right.name, "!=", left.name, overlap || are_positions);
}

std::vector<std::string> Relations::of_line(std::size_t step, const std::vector<Field>& line) {
  const Step& form = layout_.steps[step];
  const bool has_array = form.form != Step::Form::kFixed && form.form != Step::Form::kTyped;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Field& field = line[i];
    for (const Field& part : field.parts) bound_by_headers(part, part.column.integers());
    if (!field.parts.empty()) relate_columns(field.parts[0], field.parts[1]);
    const Integers values = field.column.integers();
    if (values.empty()) continue;
    const bool is_array = has_array && i + 1 == line.size();
    if (form.rows || is_array) {
      bound_by_headers(field, values);
      for (std::size_t j = 0; j < i && i < kMostRelatedColumns && !is_array; ++j) {
        relate_columns(line[j], field);
      }
    } else if (headers_.size() < kMostHeaders) {
      relate_header(field, values, {step, i});
      headers_.push_back({field.name, {step, i}});
    }
  }
  return std::exchange(kept_, {});
}

}  // namespace gauntlet::gen::infer
