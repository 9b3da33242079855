#include "gen/expression/expr.h"

#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

Int greatest_divisor(Int a, Int b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}

[[noreturn, gnu::noinline]] void fail(const Expr& expr, std::string_view cause) {
  throw UserError(expr.at, fmt::format("in '{}': {}", printable_line(expr.text, 60), cause));
}

// Most operands are leaves, which need no call.
inline Int operand(const Expr& expr, int place, const Memory& memory) {
  const Term& term = expr.terms[place];
  if (term.op == Op::kConstant) return term.number;
  if (term.op == Op::kVariable || term.op == Op::kRunning) return memory.values[term.variable];
  if (term.op == Op::kBound) return memory.bound[static_cast<std::size_t>(term.number)];
  return expr.evaluate(place, memory);
}

[[gnu::noinline]] Int quantify(const Expr& expr, const Term& term, Int first,
                               const Memory& memory) {
  const Int last = expr.evaluate(term.b, memory);
  if (last == kAbsent) return kAbsent;
  if (last - first > kMostQuantifiedSteps)
    fail(expr, fmt::format("a quantifier is limited to {} steps", kMostQuantifiedSteps));
  Int total = 0;
  for (Int at = first; at <= last; ++at) {
    memory.bound[static_cast<std::size_t>(term.number)] = at;
    ++memory.steps;
    const Int value = expr.evaluate(term.c, memory);
    if (value == kAbsent && term.lenient) continue;
    if (value == kAbsent) return kAbsent;
    if (term.op == Op::kAll && value == 0) return 0;
    if (term.op == Op::kAny && value != 0) return 1;
    total += term.op == Op::kSum ? value : Int{value != 0};
    if (magnitude(total) >= kInfinity) fail(expr, kTooLarge);
  }
  return term.op == Op::kAll ? 1 : total;
}

// Of a long range, only a few places are looked at.
Int cost_of(const Expr& expr, int place, const Memory& memory) {
  constexpr Int kMostSamples = 8;
  if (place < 0) return 0;
  const Term& term = expr.terms[place];
  const Int own = saturated(cost_of(expr, term.a, memory) + cost_of(expr, term.b, memory));
  if (!is_quantifier(term.op)) return saturated(own + cost_of(expr, term.c, memory));
  // What a range reads from elements is not known beforehand.
  const auto reads_element = [&](const auto& self, int at) -> bool {
    if (at < 0) return false;
    const Term& part = expr.terms[at];
    return part.op == Op::kElement || self(self, part.a) || self(self, part.b) ||
           self(self, part.c);
  };
  if (own > kMostQuantifiedSteps || reads_element(reads_element, term.a) ||
      reads_element(reads_element, term.b))
    return own;
  const Interval range = {expr.evaluate(term.a, memory), expr.evaluate(term.b, memory)};
  if (range.low == kAbsent || range.high == kAbsent || is_empty(range)) return own;
  const Int samples = std::min(size_of(range), memory.steps++ < 1000 ? kMostSamples : 1);
  Int sum = 0;
  for (Int i = 0; i < samples; ++i) {
    memory.bound[static_cast<std::size_t>(term.number)] =
        range.low + times(size_of(range), 2 * i + 1) / (2 * samples);
    sum = saturated(sum + 1 + cost_of(expr, term.c, memory));
  }
  return saturated(own + times(sum, size_of(range)) / samples);
}

}  // namespace

Int element_of(const Term& term, Int position, const Memory& memory) {
  const auto index = static_cast<UInt>(position - term.number);
  const auto in = [&](VarId id, Int otherwise) {
    const std::vector<Int>& elements = memory.elements[id];
    return index < elements.size() ? elements[static_cast<std::size_t>(index)] : otherwise;
  };
  const Int own = in(term.variable, term.strict ? kAbsent : 0);
  if (own != kAbsent || !term.any_branch) return own;
  for (const Namesake& other : memory.namesakes[term.variable]) {
    const Int value = in(other.variable, kAbsent);
    if (value == kAbsent) continue;
    return other.codes.empty() ? times(value, other.scale)
                               : other.codes[static_cast<std::size_t>(value)];
  }
  return kAbsent;
}

Expr Expr::constant(Int value, Position at) {
  return {{{.number = value}}, fmt::format("{}", value), std::move(at)};
}

Expr Expr::variable(VarId id, std::string name, Position at) {
  return {{{.op = Op::kVariable, .variable = id}}, std::move(name), std::move(at)};
}

Expr Expr::binary(Op op, const Expr& left, const Expr& right) {
  Expr result = left;
  const int shift = left.root() + 1;
  for (Term term : right.terms) {
    for (int* operand : {&term.a, &term.b, &term.c}) *operand += *operand < 0 ? 0 : shift;
    result.terms.push_back(term);
  }
  result.terms.push_back({.op = op, .a = left.root(), .b = result.root()});
  return result;
}

std::vector<VarId> Expr::variables() const {
  std::vector<VarId> ids;
  for (const Term& term : terms) {
    if (term.op == Op::kVariable) ids.push_back(term.variable);
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

bool Expr::has_history() const {
  return std::ranges::any_of(terms, [](const Term& term) {
    return term.op == Op::kRunning || term.op == Op::kElement || is_quantifier(term.op);
  });
}

bool Expr::has_quantifier() const { return std::ranges::any_of(terms, is_quantifier, &Term::op); }

Int Expr::cost(const Memory& memory) const { return cost_of(*this, root(), memory); }

Int Expr::evaluate(int place, const Memory& memory) const {
  const Term& term = terms[place];
  if (term.op == Op::kConstant) return term.number;
  if (term.op == Op::kVariable || term.op == Op::kRunning) return memory.values[term.variable];
  if (term.op == Op::kBound) return memory.bound[static_cast<std::size_t>(term.number)];
  const Int a = operand(*this, term.a, memory);
  if (a == kAbsent) return kAbsent;
  if (term.op < Op::kNegate) {
    if (term.op != Op::kElement) return quantify(*this, term, a, memory);
    const bool tried = term.b >= 0 &&
                       a - term.number == Int{memory.elements[term.variable].size()} &&
                       a == evaluate(term.b, memory);
    return tried ? memory.values[term.variable] : element_of(term, a, memory);
  }
  if (term.op == Op::kIf) return evaluate(a != 0 ? term.b : term.c, memory);
  if (term.op == Op::kAnd && a == 0) return 0;
  if (term.op == Op::kOr && a != 0) return 1;
  const Int b = term.b < 0 ? 0 : operand(*this, term.b, memory);
  if (b == kAbsent) return kAbsent;
  if (term.op == Op::kLess) return a < b;
  if (b == 0 && (term.op == Op::kDivide || term.op == Op::kModulo)) fail(*this, "division by zero");
  const Int result = term.op == Op::kAdd        ? a + b
                     : term.op == Op::kSubtract ? a - b
                                                : apply(term.op, a, b);
  if (magnitude(result) >= kInfinity) fail(*this, kTooLarge);
  return result;
}

Int apply(Op op, Int a, Int b) {
  switch (op) {
    case Op::kNegate:
      return -a;
    case Op::kNot:
      return a == 0;
    case Op::kAbs:
      return magnitude(a);
    case Op::kAdd:
      return saturated(a + b);
    case Op::kSubtract:
      return saturated(a - b);
    case Op::kMultiply:
      return times(a, b);
    case Op::kDivide:
      return floor_divide(a, b);
    case Op::kModulo:
      return a - floor_divide(a, b) * b;
    case Op::kPower:
      return b == 2 ? times(a, a) : power(a, b);
    case Op::kLess:
      return a < b;
    case Op::kAtMost:
      return a <= b;
    case Op::kEqual:
      return a == b;
    case Op::kUnequal:
      return a != b;
    case Op::kAnd:
      return a != 0 && b != 0;
    case Op::kOr:
      return a != 0 || b != 0;
    case Op::kMin:
      return std::min(a, b);
    case Op::kMax:
      return std::max(a, b);
    case Op::kGcd:
      return greatest_divisor(a, b);
    default:
      throw ToolError("an expression holds a term that is no operation");
  }
}

}  // namespace gauntlet::gen
