// A comparison of counters after a repeat is a gap that the rows must close. Each row changes it by
// something in one interval, so after each it must be within reach of those that are left.
#include <algorithm>
#include <map>

#include "gen/grammar/binder.h"
#include "gen/grammar/guide.h"
#include "gen/grammar/rewrite.h"

namespace gauntlet::gen {
namespace {

auto is_counter(VarId id) {
  return [id](const Term& term) { return term.op == Op::kRunning && term.variable == id; };
}

class CounterGuides {
 public:
  // Of a gap that must end up at most 0, or with `exact` at 0.
  CounterGuides(const Grammar& grammar, Expr gap, bool exact)
      : grammar_(grammar), gap_(std::move(gap)), exact_(exact) {}

  void add(Block& block) {
    for (const Term& term : gap_.terms) {
      if (term.op == Op::kElement) return;
      if (term.op != Op::kRunning) continue;
      const std::optional<Int> weight = slope_of(gap_, gap_.root(), is_counter(term.variable));
      if (!weight || grammar_[term.variable].role != Role::kCounter) return;
      weights_[term.variable] = *weight;
    }
    const auto repeat = last_setter(block);
    const std::vector<VarId> used = gap_.variables();
    if (repeat == block.steps.rend() || repeat->kind != Step::Kind::kRepeat ||
        (!used.empty() && used.back() > repeat->variable))
      return;
    declared_ = declared_box(grammar_, grammar_.size() - 1);
    Block& rows = repeat->blocks[0];
    change_ = change_in(rows);
    count_ = repeat->variable;
    index_ = repeat->repeat.index;
    constexpr Int kMostChange = Int{1} << 90;
    if (is_empty(change_) || change_.low < -kMostChange || change_.high > kMostChange) return;
    guard_last_lets(rows);
    rows.steps.push_back(guide(nullptr));
  }

 private:
  bool sets(const Step& step) const {
    if (step.kind == Step::Kind::kLet) return weights_.contains(step.variable);
    return std::ranges::any_of(step.blocks, [&](const Block& inner) {
      return std::ranges::any_of(inner.steps, [&](const Step& one) { return sets(one); });
    });
  }

  std::vector<Step>::reverse_iterator last_setter(Block& block) const {
    return std::find_if(block.steps.rbegin(), block.steps.rend(),
                        [&](const Step& step) { return sets(step); });
  }

  // What a block can add to the gap.
  Interval change_in(const Block& block) const {
    Interval total = point(0);
    for (const Step& step : block.steps) {
      if (!sets(step)) continue;
      Interval own = kNothing;
      for (const Block& inner : step.blocks) own = hull(own, change_in(inner));
      if (step.kind == Step::Kind::kRepeat)
        own = times(own, overlap(declared_.of[step.variable], at_least(0)));
      if (step.kind == Step::Kind::kLet) {
        if (slope_of(step.expr, step.expr.root(), is_counter(step.variable)) != 1)
          return kEverything;
        Rewriter out(step.expr);
        const int added = out.copy(step.expr, step.expr.root(), [&](const Term& term) {
          return is_counter(step.variable)(term) ? std::optional(out.constant(0)) : std::nullopt;
        });
        own = times(possible_values(out.take(added), declared_), point(weights_.at(step.variable)));
      }
      total = plus(total, own);
    }
    return total;
  }

  // Asked before the `let`, the guide can narrow the values that lead to it, or pass on to another
  // branch.
  void guard_last_lets(Block& block) const {
    const auto last = last_setter(block);
    if (last == block.steps.rend() || last->kind == Step::Kind::kRepeat) return;
    for (Block& branch : last->blocks) guard_last_lets(branch);
    if (last->kind == Step::Kind::kLet) block.steps.insert(std::prev(last.base()), guide(&*last));
  }

  // The rows after this one can still close the gap, as it is now or will be after a `let`.
  Step guide(const Step* let) const {
    Rewriter out(gap_);
    const int gap = out.copy(gap_, gap_.root(), [&](const Term& term) -> std::optional<int> {
      if (let == nullptr || !is_counter(let->variable)(term)) return std::nullopt;
      return out.copy(let->expr, let->expr.root());
    });
    const int done =
        out.join(Op::kAdd, out.variable(index_), out.constant(1 - grammar_[index_].start));
    const int later = out.join(Op::kSubtract, out.variable(count_), done);
    const auto in_the_end = [&](Int each) {
      return out.join(Op::kAdd, gap, out.join(Op::kMultiply, later, out.constant(each)));
    };
    int holds = out.join(Op::kAtMost, in_the_end(change_.low), out.constant(0));
    if (exact_)
      holds = out.join(Op::kAnd, holds,
                       out.join(Op::kAtMost, out.constant(0), in_the_end(change_.high)));
    return {.kind = Step::Kind::kGuide, .expr = out.take(holds), .at = gap_.at};
  }

  const Grammar& grammar_;
  Expr gap_;
  bool exact_;
  std::map<VarId, Int> weights_;  // of the counters in the gap
  Box declared_;
  Interval change_;  // by one row
  VarId count_ = kNoVar;
  VarId index_ = kNoVar;
};

void find_counters(const Block& block, std::vector<VarId>& own, std::vector<VarId>& inner) {
  for (const Step& step : block.steps) {
    if (step.kind == Step::Kind::kLet && std::ranges::count(own, step.variable) == 0)
      own.push_back(step.variable);
    for (const Block& part : step.blocks)
      find_counters(part, step.kind == Step::Kind::kRepeat ? inner : own, inner);
  }
}

}  // namespace

void add_counter_guides(const Grammar& grammar, Block& block, const Expr& condition) {
  const Term& root = condition.terms.back();
  if (root.op < Op::kLess || root.op > Op::kEqual) return;
  Rewriter out(condition);
  const int difference =
      out.join(Op::kSubtract, out.copy(condition, root.a), out.copy(condition, root.b));
  const int gap = out.join(Op::kAdd, difference, out.constant(root.op == Op::kLess ? 1 : 0));
  CounterGuides(grammar, out.take(gap), root.op == Op::kEqual).add(block);
}

std::vector<VarId> counters_set_by(const Block& rows) {
  std::vector<VarId> own;
  std::vector<VarId> inner;
  find_counters(rows, own, inner);
  std::erase_if(own, [&](VarId id) { return std::ranges::count(inner, id) > 0; });
  return own;
}

}  // namespace gauntlet::gen
