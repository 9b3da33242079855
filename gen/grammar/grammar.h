// A compiled description: a table of variables, and blocks of steps that give them values in order.
// Sampling, reading, interval analysis and tree edits are four walks over these steps.
//
// Whatever can vary is a variable, also what the input does not print: the length of an array, the
// count of a repeat, whether a branch is taken. So one mechanism bounds, steers and covers them
// all.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gen/expression/narrow.h"
#include "gen/expression/syntax.h"
#include "gen/grammar/notation.h"
#include "gen/tree/sink.h"

namespace gauntlet::gen {

class Compound;

inline constexpr std::size_t kMostVariables = 1000;
inline constexpr Int kMostValues = 500'000'000;     // in a generated input
inline constexpr Int kMostHeldValues = 50'000'000;  // in one value that cannot be streamed

struct Range {
  Expr low;
  Expr high;
  bool exact = false;  // written as one expression
};

// The union of some ranges.
struct Domain {
  std::vector<Range> ranges;
  std::string text;
  Position at;

  static Domain between(Int low, Int high, const Position& at);
  static Domain exactly(const Expr& expr);

  bool is_exact() const { return ranges.size() == 1 && ranges[0].exact; }
};

enum class Role {
  kScalar,     // a simple value on a line
  kElement,    // stands for each element of an array, string, grid, ...
  kStructure,  // names a tree, graph, polygon or set of points
  kExtent,     // a length or count, which is not printed
  kIndex,      // a position in a repeat or array
  kDerived,    // the value of a `let` that is set in one place
  kCounter,
  kTotal,  // sum(), product(), min() or max() so far
  kBranch,
};

// Each value of the variable that holds this adds `term` to a total.
struct Feed {
  VarId total = kNoVar;
  Op op = Op::kAdd;
  Expr term;
};

// A value that is slope * source + offset.
struct Link {
  VarId source = kNoVar;
  Int slope = 1;
  Int offset = 0;
};

// What a pool demands of a variable's values.
struct PoolRule {
  enum class Demand { kRoom, kNew, kMember, kTakenOut };

  std::size_t pool = 0;
  Demand demand = Demand::kRoom;
  Int most = kInfinity;  // different values that the pool has room for
  Expr reason;           // only its text and position

  bool picks() const { return demand >= Demand::kMember; }
};

// Values that later ones can refer back to.
struct NamedPool {
  std::string name;
  std::vector<VarId> models;    // one, or one for each value of a tuple: all are written as these
  std::vector<Interval> spans;  // of their values, or of their lengths if they are text
  bool unordered = false;       // a tuple is the same in any order
  bool picked = false;          // so that no later value may lie outside the spans
};

// What a `require` with a quantifier asks of each value of one variable, so that it is met row by
// row. Only sampling sees it. The `require` itself still decides.
struct Guide {
  Expr gain;     // what the value adds to the count that the quantifier comes to
  Range wanted;  // of that count in the end
  // Unless each gain must be within `wanted` by itself: the count so far, how many gains are still
  // to come, and what each can be.
  VarId tally = kNoVar;
  Expr later;
  Interval unit = {0, 1};
  VarId position = kNoVar;  // of the row
  VarId after = kNoVar;     // all that it reads outside the row has a value once this has one
  bool pairwise = false;    // it goes over the earlier rows
};

// What a `require` on given elements, such as a[n] == 0, asks of the last one that it reads. Only
// sampling sees it.
struct Pin {
  Expr place;  // how many values come before that one
  Expr condition;
};

struct Variable {
  std::string name;
  std::vector<std::string> path;  // the branches and values around it, for names such as update.t
  Role role = Role::kScalar;
  Position at;
  Notation notation;

  Domain domain;
  bool prime = false;
  bool has_sign = false;          // of the digits of a big integer
  Int most_distinct = kInfinity;  // where that is fewer than the domain's size
  std::optional<Interval> usual;  // what to generate, for a count that has no bounds
  std::vector<Domain> limits;     // from `with`
  std::vector<Expr> conditions;   // each holds for every value
  std::vector<Feed> feeds;
  std::vector<Guide> guides;
  std::vector<Pin> pins;
  std::optional<PoolRule> pool;
  std::vector<std::size_t> fills;  // the pools that its values join
  bool pooled = false;             // it has either
  // A tuple has those on its last value, which lists them all. Its first knows the last.
  std::vector<VarId> tuple;
  VarId tuple_end = kNoVar;
  bool is_text = false;          // its elements are the letters of one value
  bool is_picked = false;        // from a pool, so its own bounds say nothing
  bool follows = false;          // the length of a picked text, which is not chosen by itself
  std::string written_name;      // of an array's index, which has no name after its array
  std::optional<Int> first_row;  // of a counter that a repeat sets
  Int start = 0;  // of a total; or the first position, for an index and what it indexes

  VarId previous = kNoVar;      // the last variable that was visible when this one was declared
  VarId length = kNoVar;        // of the array or string whose elements this stands for
  VarId index = kNoVar;         // likewise its position
  VarId width = kNoVar;         // of the matrix or grid whose cells this stands for
  VarId diagonal = kNoVar;      // stands for those cells instead, if they have their own bounds
  std::vector<VarId> loops;     // the extents that repeat it, outermost first
  std::vector<VarId> branches;  // that hold it, outermost first
  std::vector<std::string> shapes;
  bool distinct = false;    // from its other values, alone or as part of a row
  bool remembered = false;  // in Memory::elements

  // What follows from the whole grammar: see derive_traits().
  bool has_history = false;   // its bounds depend on a position, a counter or an earlier element
  bool uneven = false;        // its bounds differ between the elements of one value
  bool constraining = false;  // its value can leave a later variable without any
  bool sizing = false;        // a count, or the limit of many later values
  bool capped = false;        // bears on a capped total
  bool factor = false;        // is multiplied by a later variable in a condition
  std::vector<Namesake> namesakes;  // if it is remembered
  Link link;                        // of an extent to its count; of a position in 1..n, to that n

  bool is_running() const { return role == Role::kCounter || role == Role::kTotal; }
  // Whether an input chooses it, so that it has bounds to reach.
  bool is_free() const {
    return (role == Role::kScalar || role == Role::kElement || role == Role::kExtent) &&
           !domain.is_exact() && !follows;
  }
  // Whether all its values come from one set, but for those that are pinned.
  bool is_even() const { return !uneven && conditions.empty() && feeds.empty(); }
  // Whether, besides, nothing else needs to see them.
  bool is_plain() const { return is_even() && !remembered && !pooled; }
};

// A `require` that bounds a sum or product, seen from one variable that feeds it.
struct Cap {
  VarId hook = kNoVar;
  Feed feed;
  Range bounds;
  std::size_t depth = 0;  // of the block that the total belongs to, in hook's loops
  bool certain = true;    // whether every row holds the hook, and nothing else feeds the total
  Expr source;
};

struct Step;

struct Block {
  std::vector<Step> steps;
  VarId first = 0;  // its variables are first .. end-1
  VarId end = 0;
  std::size_t depth = 0;  // how many repeats hold it
  std::size_t branch_depth = 0;
  VarId branch = kNoVar;
  std::size_t slots = 0;              // in its Row
  std::vector<VarId> totals;          // that start afresh with it
  std::vector<std::size_t> caps;      // on those
  std::vector<std::size_t> pools;     // that start empty with it
  VarId last_visible = kNoVar;        // at its end
  std::vector<std::string> required;  // the conditions of its `require`s, as written
  std::vector<VarId> skipped;  // of a branch: the scalars that only the others give to this row
};

struct RepeatRules {
  enum class Until { kCount, kEndOfFile, kEndOfLine, kTerminator };

  Until until = Until::kCount;
  std::string terminator;
  VarId index = kNoVar;
  std::vector<VarId> distinct;
  std::vector<VarId> sorted;
  bool descending = false;
  std::vector<VarId> columns;   // the scalars that this repeats directly
  std::vector<VarId> counters;  // that its rows set
  bool on_one_line = false;     // the rows are an array's elements
  // Under `as`: what parts those, and the bytes that one can start with; none if it may be empty.
  std::optional<std::string> separator;
  std::string opening;
};

struct Step {
  // A guide is a condition that only sampling sees, to meet a later `require` on a counter.
  enum class Kind {
    kScalar,
    kCompound,
    kRepeat,
    kOneOf,
    kEndLine,
    kRequire,
    kLet,
    kLiteral,
    kGuide
  };

  Kind kind = Kind::kEndLine;
  VarId variable = kNoVar;  // a scalar, a repeat's count, or a counter
  VarId derived = kNoVar;   // of a `let`
  std::size_t slot = 0;     // in its block's Row, if it has a value
  Expr expr;                // of `require` and `let`
  std::shared_ptr<const Compound> compound;
  std::vector<Block> blocks;  // a repeat's body, or the branches
  RepeatRules repeat;
  std::string literal;
  Joints joints;
  bool hidden = false;
  Position at;

  bool has_value() const { return kind <= Kind::kOneOf; }
};

struct Grammar {
  std::map<std::string, Syntax> constants;
  std::vector<Variable> variables;
  std::vector<Cap> caps;
  std::vector<NamedPool> pools;
  Block root;
  bool plants = false;  // it is a group's own, and only generates
  Position at;

  // Set by derive_traits().
  std::vector<VarId> running;
  std::vector<VarId> columns;  // remembered scalars
  std::vector<VarId> guided;   // that have guides
  bool ambiguous = false;      // whether one branch's text might be read as another's

  const Variable& operator[](VarId id) const { return variables[id]; }
  VarId size() const { return static_cast<VarId>(variables.size()); }
  VarId add(Variable variable);
  // Whether `name` is the variable's own, or that with some of its path before it.
  bool is_called(VarId id, std::string_view name) const;
  // Its name, with its path if another variable has the same.
  std::string label(VarId id) const;
};

// Calls `visit` for every step in and below a block.
template <typename Visit>
void for_each_step(const Block& block, const Visit& visit) {
  for (const Step& step : block.steps) {
    visit(step);
    for (const Block& inner : step.blocks) for_each_step(inner, visit);
  }
}

// Works out what depends on the grammar as a whole. Call it after any change.
void derive_traits(Grammar& grammar);

// The scalars that other branches of its repeat have under a scalar's name, where their values can
// be written as its own.
std::vector<Namesake> namesakes_of(const Grammar& grammar, VarId id);

// The variables that a variable's bounds mention, directly or not.
std::vector<bool> dependencies(const Grammar& grammar, std::vector<VarId> of);

}  // namespace gauntlet::gen
