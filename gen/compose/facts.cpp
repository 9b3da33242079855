#include "gen/compose/facts.h"

#include <map>
#include <set>

#include "core/base/units.h"
#include "gen/compose/kinds.h"
#include "gen/edit/editor.h"
#include "gen/grammar/compound.h"
#include "gen/sample/variety.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostColumns = 16;
constexpr std::size_t kMostPaired = 8;

// All the values of one variable in an input.
struct Column {
  VarId id = kNoVar;
  std::vector<Int> values;
  std::vector<Int> sorted;
  Int sum = 0;

  Int least() const { return sorted.front(); }
  Int greatest() const { return sorted.back(); }
  bool holds(Int value) const { return std::ranges::binary_search(sorted, value); }
};

void gather(const Grammar& grammar, const Block& block, const Row& row,
            std::map<VarId, std::vector<Int>>& values) {
  for (const Step& step : block.steps) {
    if (!step.has_value()) continue;
    const Value& value = row[step.slot];
    const VarId size = step.compound ? step.compound->extents[0] : step.variable;
    if (step.kind == Step::Kind::kOneOf) {
      values[step.blocks[0].branch].push_back(value.number);
    } else if (grammar[size].is_free()) {
      values[size].push_back(step.kind == Step::Kind::kScalar
                                 ? value.number
                                 : Int{value.items.size() + value.rows.size()});
    }
    for (std::size_t place = 0; place < value.items.size(); ++place) {
      const VarId id = step.compound->item_variable(place);
      values[id == kNoVar ? step.compound->variable : id].push_back(value.items[place]);
    }
    for (const Row& inner : value.rows) gather(grammar, block_of(step, value), inner, values);
  }
}

// Below, just below, equal, just above or above.
Int compared(Int a, Int b) { return clamped(saturated(a - b), {-2, 2}); }

Int order_of_size(Int value) {
  constexpr Int kLargestExact = 4;
  const Int size = magnitude(value);
  const Int order = size <= kLargestExact ? size : kLargestExact + 1 + bit_length(size) / 8;
  return value < 0 ? -order : order;
}

class Asker {
 public:
  explicit Asker(const Steering& steering) : steering_(steering), grammar_(*steering.grammar) {}

  void about(const Column& column) {
    subject(column.id, column.id);
    const Interval bounds = steering_.box.of[column.id];
    note(compared(column.least(), bounds.low));
    note(compared(column.greatest(), bounds.high));
    note(order_of_size(column.greatest()));
    note(column.sum & 1);
    if (grammar_[column.id].loops.empty() && grammar_[column.id].role != Role::kStructure) {
      const Int size = magnitude(column.sum);
      note(size % 10 == 0 ? 1 : (size & (size - 1)) == 0 ? 2 : (size & (size + 1)) == 0 ? 3 : 0);
    } else {
      about_order(column);
      about_classes(column);
    }
  }

  void about(const Column& a, const Column& b) {
    const Notation& notation = grammar_[a.id].notation;
    if (notation.form != grammar_[b.id].notation.form) return;
    subject(a.id, b.id);
    const bool a_lone = grammar_[a.id].loops.empty();
    const bool b_lone = grammar_[b.id].loops.empty();
    note(compared(a.greatest(), b.greatest()));
    if (a_lone && b_lone) {
      note(a.sum != 0 && b.sum != 0 && (a.sum % b.sum == 0 || b.sum % a.sum == 0));
      return;
    }
    note(compared(a.least(), b.least()));
    note(compared(a.sum, b.sum));
    const auto shared = std::ranges::count_if(a.values, [&](Int value) { return b.holds(value); });
    note(a.values == b.values ? 3 : a.sorted == b.sorted ? 2 : shared > 0 ? 1 : 0);
    if (a.values.size() != b.values.size()) return;
    int orders = 0;
    for (std::size_t i = 0; i < a.values.size(); ++i) {
      orders |= a.values[i] < b.values[i] ? 1 : a.values[i] == b.values[i] ? 2 : 4;
    }
    note(orders);
  }

  void about_answer(const Case& solved, const std::vector<Column>& columns) {
    const std::vector<std::string_view> tokens = tokens_of(solved.answer);
    subject(kNoVar, kNoVar);
    note(order_of_size(tokens.size()));
    note(order_of_size(std::set(tokens.begin(), tokens.end()).size()));
    note(std::ranges::count(tokens, "0") > 0);
    note(tokens.empty() ? 0 : bucket_of(static_cast<std::int64_t>(tokens.back().size())));
    std::uint64_t greatest = 0;
    for (const std::string_view token : tokens)
      greatest = std::max(greatest, parse_count(token).value_or(0));
    note(tokens.size() > 1 ? order_of_size(greatest) : 0);  // a lone number is among the probes
    for (const Feature feature : features_of(solved.probes)) facts_.push_back({feature, feature});
    const std::optional<std::int64_t> answer = value_of(solved.probes, kAnswerProbe);
    if (!answer) return;
    for (const Column& column : columns) {
      subject(kNoVar, column.id);
      note(compared(*answer, column.sum));
      note(*answer == steering_.box.of[column.id].high);
      if (column.values.size() < 2) continue;
      note(*answer == column.least()      ? 3
           : *answer == column.greatest() ? 2
                                          : Int{column.holds(*answer)});
    }
  }

  std::vector<Fact> take() { return std::move(facts_); }

 private:
  void subject(VarId a, VarId b) { question_ = derive_seed(a, "", b); }

  // The reply to the next question about the subject.
  void note(Int reply) {
    question_ = Rng(question_).next();
    facts_.push_back({question_, Rng(question_ + static_cast<std::uint64_t>(reply)).next()});
  }

  void about_order(const Column& column) {
    const std::vector<Int>& values = column.values;
    const Int count = values.size();
    Int different = 0;
    Int most_often = 0;
    for (auto run = column.sorted.begin(); run != column.sorted.end(); ++different) {
      const auto end = std::upper_bound(run, column.sorted.end(), *run);
      most_often = std::max<Int>(most_often, end - run);
      run = end;
    }
    int steps = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
      steps |= values[i] < values[i - 1] ? 1 : values[i] == values[i - 1] ? 2 : 4;
    }
    note(order_of_size(column.least()));
    note(different == count ? 0 : std::min<Int>(different, 4));
    note(compared(2 * most_often, count));
    note(steps);
    note(compared(values.front(), values.back()));
    note(column.greatest() - column.least() + 1 == different);
    for (const Int extreme : {column.least(), column.greatest()}) {
      note((values.front() == extreme ? 1 : 0) + (values.back() == extreme ? 2 : 0) +
           (std::ranges::count(values, extreme) > 1 ? 4 : 0));
    }
  }

  // Of letters in several classes: which classes follow each other, and how each run begins.
  void about_classes(const Column& column) {
    constexpr std::size_t kMostRuns = 4;
    const Notation& notation = grammar_[column.id].notation;
    if (notation.form != Notation::Form::kCharacter) return;
    const std::vector<Interval> parts = classes_of(notation, steering_.box.of[column.id]);
    if (parts.size() < 2) return;
    std::vector<Int> runs;
    Int pattern = 0;
    Int starts = 0;
    for (const Int value : column.values) {
      const auto part = std::ranges::lower_bound(parts, value, {}, &Interval::high);
      if (part == parts.end() || (!runs.empty() && runs.back() == part->low)) continue;
      if (runs.size() == kMostRuns) break;
      runs.push_back(part->low);
      pattern = pattern * 256 + part->low + 1;
      starts = starts * 3 + (value == part->low ? 1 : value == part->high ? 2 : 0);
    }
    note(pattern);
    note(starts);
  }

  const Steering& steering_;
  const Grammar& grammar_;
  Feature question_ = 0;
  std::vector<Fact> facts_;
};

}  // namespace

std::vector<Fact> facts_of(const Steering& steering, const Case& solved) {
  std::map<VarId, std::vector<Int>> values;
  gather(*steering.grammar, steering.grammar->root, solved.input.tree(), values);
  std::vector<Column> columns;
  for (auto& [id, own] : values) {
    if (columns.size() == kMostColumns) break;
    Column& column = columns.emplace_back(Column{id, own, std::move(own)});
    std::ranges::sort(column.sorted);
    for (const Int value : column.values) column.sum = saturated(column.sum + value);
  }
  Asker asker(steering);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    asker.about(columns[i]);
    for (std::size_t j = 0; j < i && i < kMostPaired; ++j) asker.about(columns[j], columns[i]);
  }
  asker.about_answer(solved, columns);
  return asker.take();
}

std::array<Signal, 4> records_of(Feature kind, const Case& solved) {
  const NumberSpan answer = numbers_in(solved.answer);
  const NumberSpan input = numbers_in(solved.input.text());
  return {{{1, answer.greatest},
           {2, -answer.least},
           {kind + 1, input.greatest},
           {kind + 2, -input.least}}};
}

VarId sole_difference(const Grammar& grammar, const Input& a, const Input& b) {
  std::map<VarId, std::vector<Int>> first;
  std::map<VarId, std::vector<Int>> second;
  gather(grammar, grammar.root, a.tree(), first);
  gather(grammar, grammar.root, b.tree(), second);
  if (first.size() != second.size()) return kNoVar;
  std::erase_if(first, [&](const auto& entry) { return second[entry.first] == entry.second; });
  return first.size() == 1 ? first.begin()->first : kNoVar;
}

}  // namespace gauntlet::gen
