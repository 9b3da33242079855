#pragma once

#include <cstddef>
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

struct Term {
  Op op = Op::kConstant;
  VarId variable = kNoVar;
  int a = -1;  // the operands' places among the terms
  int b = -1;
  int c = -1;
  Int number = 0;                // a constant, or the position of an array's first element
  Interval known = kEverything;  // what an element can be
  bool any_branch = false;       // an element may also be that of a namesake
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
};

inline constexpr std::string_view kTooLarge =
    "a value is past the limit of 2^126; for longer numbers use {digits: SIZE}";

// An integer expression over variables. Operands come before their term, and the root is last.
struct Expr {
  std::vector<Term> terms;
  std::string text;
  Position at;

  static Expr constant(Int value, Position at = {});
  static Expr variable(VarId id, std::string name, Position at);
  static Expr binary(Op op, const Expr& left, const Expr& right);

  int root() const { return static_cast<int>(terms.size()) - 1; }
  bool is_constant() const { return terms.back().op == Op::kConstant; }
  // Its plain variables, in order and without repeats.
  std::vector<VarId> variables() const;
  // Whether it reads a counter, a total or an element, which intervals cannot follow.
  bool has_history() const;

  // Overflow and division by zero are UserErrors. The result may be kAbsent.
  Int evaluate(const Memory& memory) const {
    const Term& term = terms.back();
    if (term.op == Op::kConstant) return term.number;
    return term.op == Op::kVariable ? memory.values[term.variable] : evaluate(root(), memory);
  }
  Int evaluate(int term, const Memory& memory) const;
};

// An operation on one or two values. It saturates, and the divisor must not be 0.
Int apply(Op op, Int a, Int b);

}  // namespace gauntlet::gen
