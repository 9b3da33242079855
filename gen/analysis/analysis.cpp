#include "gen/analysis/analysis.h"

#include <fmt/core.h>

#include "gen/analysis/primes.h"
#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

// At least as many as the pairs that two variables can form; exactly so under u < v or u != v.
Int count_pairs(const Grammar& grammar, VarId first, VarId second, const Box& box) {
  constexpr Int kMostCounted = 2048;
  if (size_of(box.of[first]) > kMostCounted) return kInfinity;
  Analysis analysis(grammar);
  Box inner;
  Int pairs = 0;
  for (Int value = box.of[first].low; value <= box.of[first].high; ++value) {
    inner = box;
    inner.of[first] = point(value);
    if (!analysis.variable(first, inner) || !analysis.variable(second, inner)) continue;
    pairs = saturated(pairs + size_of(inner.of[second]));
    if (inner.limit(second, point(value)) && !analysis.variable(second, inner)) --pairs;
  }
  return pairs;
}

}  // namespace

Position Obstacle::at(const Grammar& grammar) const {
  return condition != nullptr ? condition->at
         : variable != kNoVar ? grammar[variable].at
                              : grammar.at;
}

std::string Obstacle::explain(const Grammar& grammar) const {
  if (condition != nullptr) return fmt::format("'{}' cannot be met", condition->text);
  if (variable == kNoVar) return "no branch can be taken";
  if (reason != nullptr) return fmt::format("{} {}", grammar[variable].name, reason);
  return fmt::format("no {} is left for {} in {}", grammar[variable].prime ? "prime" : "value",
                     grammar[variable].name, grammar[variable].domain.text);
}

bool Analysis::to_fixed_point(Box& box, const std::function<bool()>& pass) {
  constexpr int kMostPasses = 16;
  Box before;
  for (int i = 0; i < kMostPasses && !same(before, box); ++i) {
    before = box;
    if (!pass()) return false;
  }
  return true;
}

bool Analysis::whole(Box& box, VarId present) {
  present_ = present;
  box.running_known = false;
  if (present != kNoVar) {
    for (const VarId count : grammar_[present].loops) {
      if (!box.limit(count, at_least(1))) return blame({count});
    }
  }
  const bool possible = to_fixed_point(box, [&] { return rest(grammar_.root, 0, 0, box); });
  present_ = kNoVar;
  return possible;
}

bool Analysis::blame(Obstacle obstacle) {
  obstacle_ = obstacle;
  return false;
}

bool Analysis::holds(const Expr& condition, Box& box) {
  return narrow_to_true(condition, box) || blame({.condition = &condition});
}

bool Analysis::rest(const Block& block, std::size_t first, VarId next, Box& box) {
  if (first == 0 && next <= block.first && !block.totals.empty()) box.running_known = false;
  for (std::size_t i = first; i < block.steps.size(); ++i) {
    if (!step(block.steps[i], box)) return false;
  }
  return std::ranges::all_of(block.caps, [&](std::size_t place) {
    const Cap& one = grammar_.caps[place];
    return !jointly_ || grammar_[one.hook].loops[one.depth] < next || cap(one, box);
  });
}

bool Analysis::step(const Step& step, Box& box) {
  switch (step.kind) {
    case Step::Kind::kScalar:
      return variable(step.variable, box);
    case Step::Kind::kCompound:
      return compound(*step.compound, box);
    case Step::Kind::kRepeat:
      return repeat(step, box);
    case Step::Kind::kOneOf:
      return one_of(step, box);
    case Step::Kind::kRequire:
      return holds(step.expr, box);
    case Step::Kind::kGuide:
      return !box.running_known || holds(step.expr, box);
    case Step::Kind::kLet:
      if (step.derived != kNoVar && !variable(step.derived, box)) return false;
      box.running_known = false;
      return true;
    default:
      return true;
  }
}

bool Analysis::domain(VarId id, const Domain& domain, Box& box) {
  Interval values = kNothing;
  const Range* only = nullptr;
  int viable = 0;
  for (const Range& range : domain.ranges) {
    const Interval low = possible_values(range.low, box);
    const Interval high = possible_values(range.high, box);
    const Interval part = overlap(box.of[id], {low.low, high.high});
    if (is_empty(low) || is_empty(high) || is_empty(part)) continue;
    values = hull(values, part);
    only = &range;
    ++viable;
  }
  box.of[id] = values;
  if (viable != 1) return viable > 0;
  return narrow(only->low, at_most(values.high), box) &&
         narrow(only->high, at_least(values.low), box);
}

bool Analysis::variable(VarId id, Box& box) {
  const Variable& variable = grammar_[id];
  if (variable.role == Role::kExtent && !box.limit(id, at_least(0))) return blame({id});
  if (!domain(id, variable.domain, box)) return blame({id});
  for (const Domain& limit : variable.limits) {
    if (!domain(id, limit, box)) return blame({id});
  }
  if (variable.prime && !box.limit(id, prime_span(box.of[id]))) return blame({id});
  for (const Expr& condition : variable.conditions) {
    if (!holds(condition, box)) return false;
  }
  if (!variable.feeds.empty()) box.running_known = false;
  return true;
}

bool Analysis::compound(const Compound& compound, Box& box) {
  for (const VarId id : compound.extents) {
    if (!variable(id, box)) return false;
  }
  for (const Expr& need : compound.needs) {
    if (!holds(need, box)) return false;
  }
  const std::size_t depth = grammar_[compound.extents[0]].loops.size();
  for (const VarId id : compound.elements) {
    const Variable& element = grammar_[id];
    const auto body = [&](Box& inner) {
      return (element.index == kNoVar || variable(element.index, inner)) && variable(id, inner);
    };
    if (!optional(std::span(element.loops).subspan(depth), id, id + 1, box, body)) return false;
  }
  return !compound.distinct || distinct(compound.elements, compound.extents[0], false, box);
}

bool Analysis::repeat(const Step& step, Box& box) {
  if (!variable(step.variable, box)) return false;
  box.running_known = false;
  const Block& rows = step.blocks[0];
  const auto body = [&](Box& inner) {
    return variable(step.repeat.index, inner) && rest(rows, 0, rows.first, inner);
  };
  return optional({&step.variable, 1}, rows.first, rows.end, box, body) &&
         (step.repeat.distinct.empty() || distinct(step.repeat.distinct, step.variable, true, box));
}

// Copies the intervals of some variables, or empties them.
void Analysis::take(VarId first, VarId end, const Box* from, Box& box) const {
  for (VarId id = first; id < end; ++id) {
    if (!grammar_[id].is_running()) box.of[id] = from != nullptr ? from->of[id] : kNothing;
  }
}

// A body that runs only if no count is 0 may narrow its own variables, but no others.
bool Analysis::optional(std::span<const VarId> counts, VarId first, VarId end, Box& box,
                        const std::function<bool(Box&)>& body) {
  const auto may_be_zero = [&](VarId count) { return box.of[count].low < 1; };
  const auto zeros = std::ranges::count_if(counts, may_be_zero);
  if (zeros == 0) return body(box);
  Box inner = box;
  const bool runs =
      std::ranges::all_of(counts, [&](VarId count) { return inner.limit(count, at_least(1)); }) &&
      body(inner);
  take(first, end, runs ? &inner : nullptr, box);
  box.running_known &= inner.running_known;
  if (!runs && zeros == 1) box.limit(*std::ranges::find_if(counts, may_be_zero), point(0));
  return true;
}

bool Analysis::one_of(const Step& step, Box& box) {
  for (const Block& branch : step.blocks) {
    if (present_ != kNoVar && std::ranges::count(grammar_[present_].branches, branch.branch) > 0) {
      return variable(branch.branch, box) && rest(branch, 0, branch.first, box);
    }
  }
  const VarId outer = step.blocks[0].branch;
  std::vector<Interval> any(outer, kNothing);
  bool possible = false;
  for (const Block& branch : step.blocks) {
    Box inner = box;
    const bool viable = !is_empty(box.of[branch.branch]) && variable(branch.branch, inner) &&
                        rest(branch, 0, branch.first, inner);
    take(branch.branch, branch.end, viable ? &inner : nullptr, box);
    for (VarId id = 0; viable && id < outer; ++id) any[id] = hull(any[id], inner.of[id]);
    possible |= viable;
  }
  std::ranges::copy(any, box.of.begin());
  box.running_known = false;
  return possible;
}

Int Analysis::capacity(VarId id, const Box& box) const {
  const Variable& variable = grammar_[id];
  const auto count = [&](const Domain& domain) {
    Int sum = 0;
    for (const Range& range : domain.ranges) {
      const Interval part = {possible_values(range.low, box).low,
                             possible_values(range.high, box).high};
      sum = saturated(sum + size_of(overlap(part, box.of[id])));
    }
    return sum;
  };
  Int most = std::min({size_of(box.of[id]), variable.most_distinct, count(variable.domain)});
  for (const Domain& limit : variable.limits) most = std::min(most, count(limit));
  return most;
}

bool Analysis::distinct(std::span<const VarId> keys, VarId count, bool whole_values, Box& box) {
  if (!jointly_) return true;
  Int room = 1;
  for (const VarId id : keys) {
    Int values = capacity(id, box);
    if (whole_values && grammar_[id].role == Role::kElement) {
      const Int letters = values;
      const Interval lengths = box.of[grammar_[id].length];
      values = letters < 2 ? size_of(lengths) : 0;
      for (Int n = lengths.low; letters >= 2 && n <= lengths.high && values < kInfinity; ++n) {
        values = saturated(values + power(letters, n));
      }
      if (grammar_[id].has_sign) values = times(values, 2);
    }
    room = times(room, values);
  }
  const bool is_pair = keys.size() == 2 && grammar_[keys[0]].role == Role::kScalar &&
                       grammar_[keys[1]].role == Role::kScalar;
  if (is_pair && room / 4 <= box.of[count].high) {
    room = std::min(
        room, count_pairs(grammar_, std::min(keys[0], keys[1]), std::max(keys[0], keys[1]), box));
  }
  const Obstacle too_few = {keys[0], nullptr, "has too few different values to be distinct"};
  if (!box.limit(count, at_most(room))) return blame(too_few);
  const Variable& key = grammar_[keys[0]];
  const Int needed = box.of[count].low;
  if (keys.size() > 1 || needed < 2 || key.domain.ranges.size() > 1 ||
      (whole_values && key.role == Role::kElement)) {
    return true;
  }
  // Bounds that differ from one value to the next need not leave room for all.
  const Range& range = key.domain.ranges[0];
  const auto is_outer = [&](const Expr& expr) {
    const std::vector<VarId> used = expr.variables();
    return !expr.has_history() && (used.empty() || used.back() <= count);
  };
  const Interval values = box.of[keys[0]];
  return ((!is_outer(range.high) || narrow(range.high, at_least(values.low + needed - 1), box)) &&
          (!is_outer(range.low) || narrow(range.low, at_most(values.high - needed + 1), box))) ||
         blame(too_few);
}

std::optional<Int> find_extreme(Interval range, End end, int budget,
                                const std::function<Interval(Interval)>& possible) {
  std::vector<Interval> pending = {range};
  for (; !pending.empty() && budget > 0; budget -= 2) {
    Interval part = pending.back();
    pending.pop_back();
    if (!is_empty(part)) part = overlap(part, possible(part));
    if (is_empty(part)) continue;
    const Int value = end_of(part, end);
    if (!is_empty(possible(point(value)))) return value;
    part = end == End::kLow ? Interval{value + 1, part.high} : Interval{part.low, value - 1};
    if (is_empty(part)) continue;
    const Int middle = part.low + (part.high - part.low) / 2;
    pending.push_back({middle + 1, part.high});
    pending.push_back({part.low, middle});
    if (end == End::kHigh) std::swap(pending.back(), pending[pending.size() - 2]);
  }
  return std::nullopt;
}

}  // namespace gauntlet::gen
