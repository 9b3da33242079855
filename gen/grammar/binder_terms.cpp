// Decimals are integers in disguise: each term has a number of places, and operands are brought to
// the same number before they meet.
#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/binder.h"

namespace gauntlet::gen {

int Binder::push(Term term) {
  std::vector<Term>& terms = expr_.terms;
  const auto is_constant = [&](int place) { return place < 0 || terms[place].op == Op::kConstant; };
  terms.push_back(term);
  const bool foldable =
      term.op >= Op::kNegate && is_constant(term.a) && is_constant(term.b) && is_constant(term.c);
  if (foldable) terms.back() = {.number = expr_.evaluate(expr_.root(), Memory{})};
  return expr_.root();
}

int Binder::rescale(Bound value, int places, End end) {
  if (value.places == places) return value.term;
  const Int unit = power(10, std::abs(places - value.places));
  if (places > value.places) {
    return push({.op = Op::kMultiply, .a = value.term, .b = push({.number = unit})});
  }
  if (end == End::kLow) {
    value.term = push({.op = Op::kAdd, .a = value.term, .b = push({.number = unit - 1})});
  }
  return push({.op = Op::kDivide, .a = value.term, .b = push({.number = unit})});
}

Binder::Bound Binder::visit(const Syntax& syntax) {
  switch (syntax.op) {
    case Op::kConstant:
      return {push({.number = syntax.number}), syntax.places};
    case Op::kVariable:
      return variable(syntax, false);
    case Op::kElement:
      return indexed(syntax, nullptr);
    case Op::kCall:
      return call(syntax);
    case Op::kBound:
      return {push({.op = Op::kBound, .number = syntax.number}), 0};
    case Op::kAll:
    case Op::kAny:
    case Op::kCount:
    case Op::kSum:
      return quantifier(syntax);
    case Op::kText:
      fail(fmt::format("{} can only be compared with a word or a character",
                       printable(syntax.text)));
    default:
      return operation(syntax);
  }
}

Binder::Bound Binder::quantifier(const Syntax& syntax) {
  const int first = rescale(visit(syntax.operands[0]), 0, End::kLow);
  const int last = rescale(visit(syntax.operands[1]), 0, End::kHigh);
  ++quantifiers_;
  const Bound body = visit(syntax.operands[2]);
  --quantifiers_;
  expr_.bound_names.resize(kMostQuantifiers);
  expr_.bound_names[static_cast<std::size_t>(syntax.number)] = syntax.name;
  return {push({.op = syntax.op, .a = first, .b = last, .c = body.term, .number = syntax.number}),
          syntax.op == Op::kSum ? body.places : 0};
}

Binder::Bound Binder::variable(const Syntax& syntax, bool beside_text) {
  if (const auto found = grammar_.constants.find(syntax.name); found != grammar_.constants.end()) {
    return visit(found->second);
  }
  const VarId id = find(syntax.name);
  const Variable& named = grammar_[id];
  if (named.role == Role::kStructure) {
    fail(fmt::format("'{}' is a tree, graph or figure, and has no value in an expression",
                     syntax.name));
  }
  if (named.role == Role::kElement && !named.notation.is_number() && !beside_text) {
    fail(
        fmt::format("'{0}' is text; write len({0}) or {0}[i], or compare its characters with a "
                    "quoted one. Whole texts differ by 'distinct', or by 'new' in a 'pool'",
                    syntax.name));
  }
  if (named.role == Role::kElement && named.loops != grammar_[scope_].loops) {
    const VarId index = grammar_[scope_].index;
    const int position = push({.op = Op::kVariable, .variable = index});
    const int shift = push({.number = named.start - grammar_[index].start});
    return element(id, push({.op = Op::kAdd, .a = position, .b = shift}));
  }
  return {push({.op = named.is_running() ? Op::kRunning : Op::kVariable, .variable = id}),
          named.notation.places};
}

// Of the namesakes in a repeat's branches, the one that can write the values of all, or that has
// the word `text`.
VarId Binder::find_indexed(const std::string& name, const Syntax* text) const {
  VarId best = find_anywhere(name);
  if (best == kNoVar) fail_unknown(name);
  for (VarId id = 0; id < grammar_.size(); ++id) {
    const Variable& other = grammar_[id];
    const Notation& so_far = grammar_[best].notation;
    if (other.role != Role::kScalar || !grammar_.is_called(id, name) ||
        other.loops != grammar_[best].loops || other.branches == grammar_[best].branches) {
      continue;
    }
    const bool has_word = text != nullptr && !other.notation.is_number() &&
                          other.notation.parse(text->name) && !so_far.parse(text->name);
    if (has_word || (so_far.is_number() && other.notation.places > so_far.places)) best = id;
  }
  return best;
}

Binder::Bound Binder::indexed(const Syntax& syntax, const Syntax* text) {
  const VarId id = find_indexed(syntax.name, text);
  if (syntax.operands.size() > 1) return cell(id, syntax);
  const Role role = grammar_[id].role;
  if (role == Role::kCounter || role == Role::kDerived) {
    const auto counter = std::ranges::find(grammar_.variables, syntax.name, &Variable::name);
    if (counter->first_row) {
      return element(static_cast<VarId>(counter - grammar_.variables.begin()),
                     rescale(visit(syntax.operands[0]), 0, End::kHigh));
    }
  }
  if (grammar_[id].loops.empty() || (role != Role::kElement && role != Role::kScalar)) {
    fail(fmt::format("'{}' is neither an array nor a value in a repeat", syntax.name));
  }
  const bool any_branch =
      role == Role::kScalar && !grammar_[id].branches.empty() && syntax.name == grammar_[id].name;
  return element(id, rescale(visit(syntax.operands[0]), 0, End::kHigh), any_branch);
}

// Cells are remembered row after row, and those of a diagonal with its own bounds apart.
Binder::Bound Binder::cell(VarId id, const Syntax& syntax) {
  const VarId diagonal = grammar_[id].diagonal;
  if (grammar_[id].width == kNoVar) {
    fail(fmt::format("'{}' is no matrix or grid, so it takes one index{}", syntax.name,
                     grammar_[id].loops.size() > 1 ? ", and only in its own row" : ""));
  }
  if (syntax.operands.size() > 2) fail(fmt::format("'{}' takes two indices", syntax.name));
  const auto join = [&](Op op, int a, int b) { return push({.op = op, .a = a, .b = b}); };
  const int row = rescale(visit(syntax.operands[0]), 0, End::kHigh);
  const int column = rescale(visit(syntax.operands[1]), 0, End::kHigh);
  const int width = push({.op = Op::kVariable, .variable = grammar_[id].width});
  const int one = push({.number = 1});
  const int above = join(Op::kSubtract, row, one);
  int position = join(Op::kAdd, join(Op::kMultiply, above, width), column);
  if (diagonal != kNoVar)
    position = join(Op::kSubtract, position, join(Op::kAdd, above, join(Op::kLess, row, column)));
  const int after_start = join(Op::kAtMost, one, column);
  const int within = join(Op::kAnd, after_start, join(Op::kAtMost, column, width));
  const Bound value =
      element(id, push({.op = Op::kIf, .a = within, .b = position, .c = push({.number = 0})}));
  if (diagonal == kNoVar) return value;
  const int corner = element(diagonal, row).term;
  return {push({.op = Op::kIf, .a = join(Op::kEqual, row, column), .b = corner, .c = value.term}),
          value.places};
}

Interval Binder::values_in_any_row(VarId id) const {
  // Inside the repeat, more branches may follow.
  const bool inside = std::ranges::any_of(open_, [&](const Block* block) {
    return block->depth == grammar_[id].loops.size() && block->first <= id;
  });
  if (inside) return kEverything;
  Interval values = declared_values(grammar_, id);
  for (const Namesake& other : namesakes_of(grammar_, id)) {
    const Interval theirs = declared_values(grammar_, other.variable);
    values = hull(values, {times(theirs.low, other.scale), times(theirs.high, other.scale)});
    for (const Int code : other.codes) values = hull(values, point(code));
  }
  return values;
}

Binder::Bound Binder::element(VarId id, int position, bool any_branch) {
  grammar_.variables[id].remembered = true;
  const Interval values = any_branch ? values_in_any_row(id) : declared_values(grammar_, id);
  return {push({.op = Op::kElement,
                .variable = id,
                .a = position,
                .number = grammar_[id].first_row.value_or(grammar_[id].start),
                .known = hull(values, point(0)),
                .any_branch = any_branch,
                .strict = quantifiers_ > 0}),
          grammar_[id].notation.places};
}

Binder::Bound Binder::call(const Syntax& syntax) {
  const std::string& name = syntax.name;
  const std::vector<Syntax>& operands = syntax.operands;
  const auto takes = [&](std::size_t count) {
    if (operands.size() != count) fail(fmt::format("{}() takes {}", name, counted(count, "value")));
  };
  if (is_total(syntax)) {
    const VarId id = total(syntax).first;
    return {push({.op = Op::kRunning, .variable = id}), grammar_[id].notation.places};
  }
  if (name == "sum" || name == "product") takes(1);
  if (name == "len") {
    takes(1);
    const VarId id = operands[0].op == Op::kVariable ? find(operands[0].name) : kNoVar;
    if (id == kNoVar || grammar_[id].length == kNoVar) fail("len() takes a string or an array");
    return {push({.op = Op::kVariable, .variable = grammar_[id].length}), 0};
  }
  if (name == "abs") {
    takes(1);
    const Bound value = visit(operands[0]);
    return {push({.op = Op::kAbs, .a = value.term}), value.places};
  }
  if (name == "if") {
    takes(3);
    const int condition = visit(operands[0]).term;
    const Bound yes = visit(operands[1]);
    const Bound no = visit(operands[2]);
    const int places = std::max(yes.places, no.places);
    const int first = rescale(yes, places, End::kHigh);
    const int second = rescale(no, places, End::kHigh);
    return {push({.op = Op::kIf, .a = condition, .b = first, .c = second}), places};
  }
  if (name != "min" && name != "max" && name != "gcd") {
    fail(fmt::format("unknown function '{}'{}", printable(name),
                     suggestion(name, {"min", "max", "sum", "product", "abs", "gcd", "if", "len",
                                       "all", "any", "count"})));
  }
  const Op op = name == "min" ? Op::kMin : name == "max" ? Op::kMax : Op::kGcd;
  Bound result = visit(operands[0]);
  for (std::size_t i = 1; i < operands.size(); ++i) {
    result = combine(op, result, visit(operands[i]));
  }
  return result;
}

// Quoted text means the word or character of the variable that it is compared with.
Binder::Bound Binder::comparand(const Syntax& syntax, const Syntax& other) {
  VarId id = kNoVar;
  if (syntax.op == Op::kText && other.op == Op::kVariable) id = find_anywhere(other.name);
  if (syntax.op == Op::kText && other.op == Op::kElement) id = find_indexed(other.name, &syntax);
  if (other.op == Op::kText && syntax.op == Op::kElement) return indexed(syntax, &other);
  if (other.op == Op::kText && syntax.op == Op::kVariable) return variable(syntax, true);
  if (id == kNoVar || grammar_[id].notation.is_number()) return visit(syntax);
  const std::optional<Int> value = grammar_[id].notation.parse(syntax.name);
  if (!value) {
    fail(fmt::format("{} is never {}: it is {}", other.text, printable(syntax.text),
                     grammar_[id].notation.expectation()));
  }
  return {push({.number = *value}), 0};
}

Binder::Bound Binder::operation(const Syntax& syntax) {
  if (syntax.operands.size() == 1) {
    const Bound value = visit(syntax.operands[0]);
    return {push({.op = syntax.op, .a = value.term}), syntax.op == Op::kNot ? 0 : value.places};
  }
  const Bound a = comparand(syntax.operands[0], syntax.operands[1]);
  const Bound b = comparand(syntax.operands[1], syntax.operands[0]);
  return combine(syntax.op, a, b);
}

Binder::Bound Binder::combine(Op op, Bound a, Bound b) {
  constexpr int kMostInnerPlaces = 2 * kMostPlaces;
  const int common = std::max(a.places, b.places);
  int places = op >= Op::kLess && op <= Op::kOr ? 0 : common;
  if (op == Op::kPower) {
    const Term exponent = expr_.terms[b.term];
    const bool is_fixed = exponent.op == Op::kConstant;
    if (is_fixed && exponent.number < 0) fail("a power cannot be negative; write 1e-6 or 0.000001");
    if (b.places > 0 || (a.places > 0 && !is_fixed)) fail("this power needs a whole exponent");
    places = a.places * static_cast<int>(std::min<Int>(exponent.number, kMostInnerPlaces + 1));
  } else if (op == Op::kMultiply) {
    places = a.places + b.places;
  } else if (op == Op::kDivide) {
    a.term = rescale(a, common + b.places, End::kHigh);
  } else {
    a.term = rescale(a, common, End::kHigh);
    b.term = rescale(b, common, End::kHigh);
  }
  if (places > kMostInnerPlaces) fail(std::string(kTooLarge));
  return {push({.op = op, .a = a.term, .b = b.term}), places};
}

}  // namespace gauntlet::gen
