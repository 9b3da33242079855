#pragma once

#include <functional>
#include <optional>

#include "gen/expression/expr.h"

namespace gauntlet::gen {

// Builds an expression from parts of others. Each function returns the place of its term.
class Rewriter {
 public:
  // The place of what stands for a term, or nothing to keep it.
  using Substitute = std::function<std::optional<int>(const Term&)>;

  // The result takes its text and position from `source`.
  explicit Rewriter(const Expr& source) : result_{{}, source.text, source.at, source.bound_names} {}

  int push(const Term& term) {
    result_.terms.push_back(term);
    return result_.root();
  }
  int constant(Int value) { return push({.number = value}); }
  int variable(VarId id) { return push({.op = Op::kVariable, .variable = id}); }
  int join(Op op, int a, int b = -1) { return push({.op = op, .a = a, .b = b}); }
  int copy(const Expr& from, int place, const Substitute& substitute = nullptr) {
    if (place < 0) return place;
    Term term = from.terms[place];
    if (const std::optional<int> other = substitute ? substitute(term) : std::nullopt)
      return *other;
    for (int* operand : {&term.a, &term.b, &term.c}) *operand = copy(from, *operand, substitute);
    return push(term);
  }

  // The expression whose root is at this place.
  Expr take(int root) const {
    Rewriter compact(result_);
    compact.copy(result_, root);
    return std::move(compact.result_);
  }

 private:
  Expr result_;
};

// Whether some term at or below a place is of this sort.
template <typename Sort>
bool holds_term(const Expr& expr, int place, const Sort& sort) {
  if (place < 0) return false;
  const Term& term = expr.terms[place];
  return sort(term) || holds_term(expr, term.a, sort) || holds_term(expr, term.b, sort) ||
         holds_term(expr, term.c, sort);
}

// How much a term grows when those of this sort grow by 1, if that is always the same.
template <typename Sort>
std::optional<Int> slope_of(const Expr& expr, int place, const Sort& sort) {
  if (!holds_term(expr, place, sort)) return 0;
  const Term& term = expr.terms[place];
  if (sort(term)) return 1;
  const std::optional<Int> a = slope_of(expr, term.a, sort);
  const std::optional<Int> b = slope_of(expr, term.b, sort);
  if (!a || !b) return std::nullopt;
  if (term.op == Op::kAdd || term.op == Op::kSubtract || term.op == Op::kNegate)
    return apply(term.op, *a, *b);
  if (term.op != Op::kMultiply) return std::nullopt;
  if (expr.terms[term.a].op == Op::kConstant) return times(expr.terms[term.a].number, *b);
  if (expr.terms[term.b].op == Op::kConstant) return times(expr.terms[term.b].number, *a);
  return std::nullopt;
}

}  // namespace gauntlet::gen
