#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// Turns expressions into terms over a grammar's variables, as one place in a description sees them.
class Binder {
 public:
  // `open` holds the blocks around that place, outermost first; `scope` is the last variable that
  // it sees. Totals and remembered arrays are added to the grammar as expressions ask for them.
  Binder(Grammar& grammar, std::vector<Block*> open, VarId scope, Position at);

  // The value times 10^places. What is left of a fraction is rounded up for a range's low end.
  Expr bind(const Syntax& syntax, int places = 0, End end = End::kHigh);
  // A range or expression, or a list of them.
  Domain domain(const Node& node, int places = 0);

  // The visible variable of that name, else the counter, else kNoVar.
  VarId find(const std::string& name) const;
  // The matrix or graph that was declared last is complete, so its names stand for many values.
  void leave_value() { within_value_ = false; }
  // Whether every name has one value here.
  bool sees(const Syntax& syntax) const;

  // An expression that has a value for each value of one variable, its hook.
  struct Instance {
    VarId hook = kNoVar;
    Expr expr;
    int places = 0;
  };
  // One for each variable from `first` on that is the last that the expression needs.
  std::vector<Instance> instances(const Syntax& syntax, VarId first);

  static bool is_total(const Syntax& syntax);
  // A total's variable, and the block with which it starts afresh.
  std::pair<VarId, Block*> total(const Syntax& call);

  [[noreturn]] void fail_to_see(const Syntax& syntax) const;

 private:
  struct Bound {
    int term = 0;
    int places = 0;
  };

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void fail_unknown(const std::string& name) const;
  const Syntax* first_unseen(const Syntax& syntax) const;
  VarId find_anywhere(const std::string& name) const;

  Bound visit(const Syntax& syntax);
  Bound variable(const Syntax& syntax, bool beside_text);
  Bound indexed(const Syntax& syntax, const Syntax* text);
  VarId find_indexed(const std::string& name, const Syntax* text) const;
  Bound cell(VarId id, const Syntax& syntax);
  Bound element(VarId id, int position, bool any_branch = false);
  Interval values_in_any_row(VarId id) const;
  Bound call(const Syntax& syntax);
  Bound quantifier(const Syntax& syntax);
  Bound operation(const Syntax& syntax);
  Bound comparand(const Syntax& syntax, const Syntax& other);
  Bound combine(Op op, Bound a, Bound b);
  int rescale(Bound value, int places, End end);
  int push(Term term);

  Grammar& grammar_;
  std::vector<Block*> open_;
  VarId scope_;
  Position at_;
  bool each_ = false;  // whether an array's name stands for each of its elements
  bool within_value_ = true;
  int quantifiers_ = 0;  // around the term that is being bound
  Expr expr_;
};

// What a variable can be, judged from its own bounds and those before it.
Interval declared_values(const Grammar& grammar, VarId id);
// The same for all up to `last`.
Box declared_box(const Grammar& grammar, VarId last);

}  // namespace gauntlet::gen
