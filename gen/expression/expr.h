#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "gen/expression/interval.h"

namespace gauntlet::gen {

// Variables are numbered in the order in which an input gives their values.
using VarId = int;
inline constexpr VarId kNoVar = -1;

enum class Op {
  kConstant,
  kVariable,
  kRunning,  // a counter or total, which changes as the input goes on
  kElement,
  kBound,  // the name that a quantifier binds
  // Quantifiers: over a .. b, of c.
  kAll,
  kAny,
  kCount,
  kSum,
  kText,  // only in Syntax
  kCall,  // only in Syntax
  kNegate,
  kNot,
  kAbs,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kPower,
  kLess,
  kAtMost,
  kEqual,
  kUnequal,
  kAnd,
  kOr,
  kMin,
  kMax,
  kGcd,
  kIf,
};

inline bool is_quantifier(Op op) { return op >= Op::kAll && op <= Op::kSum; }

inline constexpr std::size_t kMostQuantifiers = 16;  // in one expression
inline constexpr Int kMostQuantifiedSteps = 500'000'000;

struct Term {
  Op op = Op::kConstant;
  VarId variable = kNoVar;
  int a = -1;  // the operands' places among the terms
  int b = -1;
  int c = -1;
  Int number = 0;                // a constant, an array's first position, or a quantifier's number
  Interval known = kEverything;  // what an element can be
  bool any_branch = false;       // an element may also be that of a namesake
  // An element that does not exist is kAbsent, and not 0. In a guide, the one at position `b` is
  // the value that is being tried.
  bool strict = false;
  bool lenient = false;  // a quantifier passes over what is kAbsent
};

// Stands for a variable in a row that took another branch, and for whatever is computed from it.
inline constexpr Int kAbsent = -kInfinity - 2;

// The variable of the same name in another branch of a repeat, and how to write its values as ours.
struct Namesake {
  VarId variable = kNoVar;
  Int scale = 1;           // of a number
  std::vector<Int> codes;  // of its words or characters
};

// What the input has said so far, by variable.
struct Memory {
  std::vector<Int> values;
  std::vector<std::vector<Int>> elements;  // only of variables that an expression indexes
  std::vector<std::vector<Namesake>> namesakes;
  // Where each quantifier is, or stopped; and how many steps they have all taken.
  mutable std::array<Int, kMostQuantifiers> bound{};
  mutable std::uint64_t steps = 0;
};

inline constexpr std::string_view kTooLarge =
    "a value is past the limit of 2^126; for longer numbers use {digits: SIZE}";

// An integer expression over variables. Operands come before their term, and the root is last.
struct Expr {
  std::vector<Term> terms;
  std::string text;
  Position at;
  std::vector<std::string> bound_names;  // by quantifier

  static Expr constant(Int value, Position at = {});
  static Expr variable(VarId id, std::string name, Position at);
  static Expr binary(Op op, const Expr& left, const Expr& right);

  int root() const { return static_cast<int>(terms.size()) - 1; }
  bool is_constant() const { return terms.back().op == Op::kConstant; }
  // Its plain variables, in order and without repeats.
  std::vector<VarId> variables() const;
  // Whether it reads a counter, a total or an element, which intervals cannot follow.
  bool has_history() const;
  bool has_quantifier() const;
  // About how many steps its quantifiers take with these values.
  Int cost(const Memory& memory) const;

  // Overflow and division by zero are UserErrors. The result may be kAbsent.
  Int evaluate(const Memory& memory) const {
    const Term& term = terms.back();
    if (term.op == Op::kConstant) return term.number;
    return term.op == Op::kVariable ? memory.values[term.variable] : evaluate(root(), memory);
  }
  Int evaluate(int term, const Memory& memory) const;
};

// An element by its position, as the term would read it.
Int element_of(const Term& term, Int position, const Memory& memory);

// An operation on one or two values. It saturates, and the divisor must not be 0.
Int apply(Op op, Int a, Int b);

}  // namespace gauntlet::gen
