#include "gen/grammar/require.h"

#include <utility>

#include "gen/grammar/binder.h"
#include "gen/grammar/guide.h"

namespace gauntlet::gen {
namespace {

bool has_total(const Syntax& syntax) {
  return Binder::is_total(syntax) || std::ranges::any_of(syntax.operands, has_total);
}

bool has_quantifier(const Syntax& syntax) {
  return is_quantifier(syntax.op) || std::ranges::any_of(syntax.operands, has_quantifier);
}

class Requirer {
 public:
  Requirer(Grammar& grammar, const std::vector<Block*>& open, VarId scope, const Position& at,
           bool of_group)
      : grammar_(grammar),
        block_(*open.back()),
        open_(open),
        binder_(grammar, open, scope, at),
        at_(at),
        of_group_(of_group) {
    binder_.leave_value();
  }

  void add(const Syntax& syntax) {
    if (syntax.op == Op::kAnd) {
      for (const Syntax& part : syntax.operands) add(part);
      return;
    }
    if (const std::optional<Syntax> each = without_extreme(syntax); each && attach(*each)) return;
    const bool seen = binder_.sees(syntax);
    if (!seen && of_group_ && has_quantifier(syntax) && descend(syntax)) return;
    if ((!seen || (of_group_ && !has_total(syntax) && !has_quantifier(syntax))) && attach(syntax))
      return;
    if (!seen && of_group_ && descend(syntax)) return;
    Expr condition = binder_.bind(truth_of(syntax));
    const std::vector<VarId> used = condition.variables();
    if (!condition.has_history() && !used.empty() && used.back() >= block_.first &&
        grammar_[used.back()].role == Role::kScalar) {
      grammar_.variables[used.back()].conditions.push_back(std::move(condition));
      return;
    }
    add_caps(syntax, condition);
    add_guides(grammar_, block_, condition);
    block_.steps.push_back({.kind = Step::Kind::kRequire, .expr = std::move(condition), .at = at_});
  }

 private:
  // So that 0.5 is not rounded to false.
  static Syntax truth_of(const Syntax& syntax) {
    if ((syntax.op >= Op::kLess && syntax.op <= Op::kOr) || syntax.op == Op::kAll ||
        syntax.op == Op::kAny)
      return syntax;
    return {.op = Op::kUnequal, .operands = {syntax, Syntax{}}, .text = syntax.text};
  }

  // max(a) <= c says that every a <= c, and c <= min(a) likewise.
  static std::optional<Syntax> without_extreme(const Syntax& syntax) {
    if (syntax.op != Op::kLess && syntax.op != Op::kAtMost) return std::nullopt;
    for (const int side : {0, 1}) {
      const Syntax& call = syntax.operands[side];
      if (Binder::is_total(call) && call.name == (side == 0 ? "max" : "min") &&
          !has_total(syntax.operands[1 - side]) && !has_total(call.operands[0])) {
        Syntax each = syntax;
        each.operands[side] = call.operands[0];
        return each;
      }
    }
    return std::nullopt;
  }

  // Adds a group's condition to the outermost sub-tests or branches that can see all its names.
  bool descend(const Syntax& syntax) {
    bool added = false;
    for (Step& step : block_.steps) {
      for (Block& inner : step.blocks) {
        std::vector<Block*> open = open_;
        open.push_back(&inner);
        Requirer there(grammar_, open, inner.last_visible, at_, false);
        const bool seen = there.binder_.sees(syntax);
        if (seen) there.add(syntax);
        added |= seen || there.descend(syntax);
      }
    }
    return added;
  }

  bool attach(const Syntax& syntax) {
    std::vector<Binder::Instance> found = binder_.instances(syntax, block_.first);
    // A counter means its value here, not what it was when the variable got its own.
    const auto comes_too_soon = [&](const Binder::Instance& instance) {
      return std::ranges::any_of(instance.expr.terms, [&](const Term& term) {
        // And an array that comes later would not be there yet.
        if (term.op == Op::kElement) {
          const std::vector<VarId>& loops = grammar_[term.variable].loops;
          return term.variable > instance.hook && !loops.empty() &&
                 std::ranges::count(grammar_[instance.hook].loops, loops.back()) == 0;
        }
        return term.op == Op::kRunning && grammar_[term.variable].role == Role::kCounter;
      });
    };
    if (has_total(syntax) || std::ranges::any_of(found, comes_too_soon)) return false;
    for (Binder::Instance& instance : found) {
      grammar_.variables[instance.hook].conditions.push_back(std::move(instance.expr));
    }
    return !found.empty();
  }

  void add_caps(const Syntax& syntax, const Expr& condition) {
    if (syntax.op != Op::kLess && syntax.op != Op::kAtMost && syntax.op != Op::kEqual) return;
    const int side = has_total(syntax.operands[0]) ? 0 : 1;
    const Syntax& limit = syntax.operands[1 - side];
    const std::optional<Syntax> call = one_total(syntax.operands[side]);
    if (!call || has_total(limit)) return;
    const auto [total, home] = binder_.total(*call);
    const int places = grammar_[total].notation.places;
    Range bounds{Expr::constant(-kInfinity), Expr::constant(kInfinity)};
    const bool strict = syntax.op == Op::kLess;
    const auto bound = [&](End end) {
      // Strictly below x is at most ceil(x) - 1.
      const End rounding = strict == (end == End::kHigh) ? End::kLow : End::kHigh;
      Expr expr = binder_.bind(limit, places, rounding);
      if (!strict) return expr;
      return Expr::binary(Op::kAdd, expr, Expr::constant(end == End::kHigh ? -1 : 1));
    };
    if (side == 0 || syntax.op == Op::kEqual) bounds.high = bound(End::kHigh);
    if (side == 1 || syntax.op == Op::kEqual) bounds.low = bound(End::kLow);
    add_caps(total, *home, bounds, condition);
  }

  // sum(e) or product(e) itself, or sum(a) + sum(b) as sum(a + b) where they repeat together.
  std::optional<Syntax> one_total(const Syntax& syntax) {
    if (Binder::is_total(syntax)) {
      return syntax.name == "sum" || syntax.name == "product" ? std::optional(syntax)
                                                              : std::nullopt;
    }
    if (syntax.op != Op::kAdd) return std::nullopt;
    std::optional<Syntax> a = one_total(syntax.operands[0]);
    const std::optional<Syntax> b = one_total(syntax.operands[1]);
    if (!a || !b || a->name != "sum" || b->name != "sum") return std::nullopt;
    const auto left = binder_.instances(a->operands[0], block_.first);
    const auto right = binder_.instances(b->operands[0], block_.first);
    if (left.size() != 1 || right.size() != 1) return std::nullopt;
    const Variable& first = grammar_[left[0].hook];
    const Variable& second = grammar_[right[0].hook];
    if (first.loops != second.loops || first.branches != second.branches) return std::nullopt;
    a->operands = {{.op = Op::kAdd, .operands = {a->operands[0], b->operands[0]}}};
    a->text = a->operands[0].text = syntax.text;
    return a;
  }

  void add_caps(VarId total, Block& home, const Range& bounds, const Expr& condition) {
    if (bounds.low.has_history() || bounds.high.has_history()) return;
    if (block_.branch_depth != home.branch_depth) return;
    std::vector<Cap> caps;
    for (VarId id = 0; id < grammar_.size(); ++id) {
      for (const Feed& feed : grammar_[id].feeds) {
        if (feed.total == total) caps.push_back({id, feed, bounds, home.depth, true, condition});
      }
    }
    for (Cap& cap : caps) {
      const Variable& hook = grammar_[cap.hook];
      const auto comes_first = [&](const Expr& expr) {
        const std::vector<VarId> used = expr.variables();
        return used.empty() || used.back() < hook.loops[cap.depth];
      };
      if (!comes_first(bounds.low) || !comes_first(bounds.high)) continue;
      cap.certain = caps.size() == 1 && hook.branches.size() == home.branch_depth;
      if (!cap.certain || &home != &block_) cap.bounds.low = Expr::constant(-kInfinity);
      home.caps.push_back(grammar_.caps.size());
      grammar_.caps.push_back(cap);
    }
  }

  Grammar& grammar_;
  Block& block_;
  std::vector<Block*> open_;
  Binder binder_;
  Position at_;
  bool of_group_;
};

}  // namespace

void add_require(Grammar& grammar, const std::vector<Block*>& open, VarId scope, const Node& node,
                 bool of_group) {
  for (const Node& item : node.as_list()) {
    if (!of_group) open.back()->required.push_back(item.as_text());
    Requirer(grammar, open, scope, item.at, of_group)
        .add(parse_expression(item.as_text(), item.at));
  }
}

}  // namespace gauntlet::gen
