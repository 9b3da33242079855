#include "gen/grammar/binder.h"

#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

// What min() of nothing is; max() of nothing is its negative.
constexpr Int kBeyondAll = kInfinity / 2;

bool is_length(const Syntax& syntax) {
  return syntax.op == Op::kCall && syntax.name == "len" && syntax.operands.size() == 1 &&
         syntax.operands[0].op == Op::kVariable;
}

}  // namespace

Binder::Binder(Grammar& grammar, std::vector<Block*> open, VarId scope, Position at)
    : grammar_(grammar), open_(std::move(open)), scope_(scope), at_(std::move(at)) {}

Expr Binder::bind(const Syntax& syntax, int places, End end) {
  if (!sees(syntax)) fail_to_see(syntax);
  expr_ = {.text = syntax.text, .at = at_};
  rescale(visit(syntax), places, end);
  return std::move(expr_);
}

Domain Binder::domain(const Node& node, int places) {
  Domain domain{.text = node.is_scalar() ? node.text : node.to_string(), .at = node.at};
  for (const Node& item : node.as_list()) {
    at_ = item.at;
    const RangeSyntax range = parse_range(item.as_text(), item.at);
    Expr low = bind(range.low, places, End::kLow);
    Expr high = bind(range.high.value_or(range.low), places, End::kHigh);
    domain.ranges.push_back({std::move(low), std::move(high), !range.high});
  }
  if (domain.ranges.empty()) node.fail("this list needs at least one value");
  return domain;
}

VarId Binder::find(const std::string& name) const {
  for (VarId id = scope_; id != kNoVar; id = grammar_[id].previous) {
    if (grammar_.is_called(id, name)) return id;
  }
  return kNoVar;
}

VarId Binder::find_anywhere(const std::string& name) const {
  // A value that is being declared, or that of a repeat which has ended.
  VarId id = find(name);
  for (VarId other = grammar_.size() - 1; other >= 0 && id == kNoVar; --other) {
    if (grammar_.is_called(other, name) && grammar_[other].role != Role::kBranch) id = other;
  }
  return id;
}

const Syntax* Binder::first_unseen(const Syntax& syntax) const {
  if (is_total(syntax)) return nullptr;
  if (is_length(syntax)) {
    return find(syntax.operands[0].name) == kNoVar ? syntax.operands.data() : nullptr;
  }
  if (syntax.op == Op::kVariable && !grammar_.constants.contains(syntax.name)) {
    const VarId id = find(syntax.name);
    if (id == kNoVar) return &syntax;
    if (grammar_[id].role != Role::kElement) return nullptr;
    const Variable& here = grammar_[scope_];
    const bool same_value = here.role == Role::kElement && here.loops == grammar_[id].loops;
    const bool side_by_side = here.index != kNoVar && grammar_[id].length != kNoVar;
    const bool seen =
        same_value ? each_ || (within_value_ && here.length == kNoVar) : each_ && side_by_side;
    return seen ? nullptr : &syntax;
  }
  for (const Syntax& operand : syntax.operands) {
    if (const Syntax* unseen = first_unseen(operand)) return unseen;
  }
  return nullptr;
}

bool Binder::sees(const Syntax& syntax) const { return first_unseen(syntax) == nullptr; }

void Binder::fail(const std::string& message) const { throw UserError(at_, message); }

void Binder::fail_unknown(const std::string& name) const {
  std::vector<std::string> names;
  names.reserve(grammar_.constants.size());
  for (const auto& constant : grammar_.constants) names.push_back(constant.first);
  for (const Variable& known : grammar_.variables) {
    const bool named = known.role != Role::kExtent && known.role != Role::kTotal &&
                       known.role != Role::kBranch && !known.name.empty();
    if (named && std::ranges::count(names, known.name) == 0) names.push_back(known.name);
  }
  if ((name == "u" || name == "v") &&
      std::ranges::count(grammar_.variables, Role::kStructure, &Variable::role) > 0) {
    fail(
        fmt::format("unknown name '{}'; the ends of edges have no names, so write the edges as a "
                    "'repeat', or state this with 'where'",
                    name));
  }
  const std::string hint = name == "i" && open_.size() + (scope_ != kNoVar) > 1
                               ? "; to name a position, add 'index: i' to the repeat or array"
                           : names.empty() ? ""
                                           : suggestion(name, names);
  fail(fmt::format("unknown name '{}'{}", printable(name), hint));
}

void Binder::fail_to_see(const Syntax& syntax) const {
  const Syntax* unseen = first_unseen(syntax);
  if (unseen == nullptr) fail(fmt::format("'{}' names no value that repeats", syntax.text));
  const std::string& name = unseen->name;
  const VarId id = find_anywhere(name);
  if (id == kNoVar) fail_unknown(name);
  if (grammar_[id].domain.ranges.empty()) {
    fail(fmt::format("'{}' cannot bound itself; for an earlier element write {}[i-1]", name, name));
  }
  if (grammar_[id].loops.empty()) {
    fail(fmt::format("'{}' belongs to a branch (line {}), and has no value here", name,
                     grammar_[id].at.line));
  }
  fail(
      fmt::format("'{0}' (line {1}) has many values here; write {0}[i], sum({0}), min({0}) or "
                  "max({0})",
                  name, grammar_[id].at.line));
}

std::vector<Binder::Instance> Binder::instances(const Syntax& syntax, VarId first) {
  std::vector<Instance> found;
  const VarId end = grammar_.size();
  for (VarId id = first; id < end; ++id) {
    if (grammar_[id].is_running() || grammar_[id].role == Role::kBranch) continue;
    Binder there(grammar_, open_, id, at_);
    there.each_ = true;
    const auto names_it = [&](const auto& self, const Syntax& part) -> bool {
      if (part.op == Op::kVariable) return grammar_.is_called(id, part.name);
      return !is_total(part) && std::ranges::any_of(part.operands, [&](const Syntax& operand) {
        return self(self, operand);
      });
    };
    if (!names_it(names_it, syntax) || !there.sees(syntax)) continue;
    there.expr_ = {.text = syntax.text, .at = at_};
    const int places = there.visit(syntax).places;
    const std::vector<VarId> used = there.expr_.variables();
    if (used.empty()) continue;
    const VarId hook = used.back();
    if (grammar_[hook].role == Role::kIndex) {
      fail(fmt::format("'{}' must name a value of the row or array, not only its index",
                       syntax.text));
    }
    found.push_back({hook, std::move(there.expr_), places});
  }
  return found;
}

bool Binder::is_total(const Syntax& syntax) {
  return syntax.op == Op::kCall && syntax.operands.size() == 1 &&
         (syntax.name == "sum" || syntax.name == "product" || syntax.name == "min" ||
          syntax.name == "max");
}

std::pair<VarId, Block*> Binder::total(const Syntax& call) {
  const Op op = call.name == "sum"       ? Op::kAdd
                : call.name == "product" ? Op::kMultiply
                : call.name == "min"     ? Op::kMin
                                         : Op::kMax;
  const auto is_nested = [](const auto& self, const Syntax& part) -> bool {
    return std::ranges::any_of(part.operands, [&](const Syntax& operand) {
      return is_total(operand) || self(self, operand);
    });
  };
  const auto is_bound = [](const auto& self, const Syntax& part) -> bool {
    return part.op == Op::kBound || std::ranges::any_of(part.operands, [&](const Syntax& operand) {
             return self(self, operand);
           });
  };
  if (is_bound(is_bound, call))
    fail(fmt::format("'{}' cannot use a quantifier's name; write sum(NAME, FIRST, LAST, VALUE)",
                     call.text));
  if (is_nested(is_nested, call)) {
    fail(fmt::format("'{}' holds another total; name that with 'let' first", call.text));
  }
  for (auto block = open_.rbegin(); block != open_.rend(); ++block) {
    std::vector<Instance> parts = instances(call.operands[0], (*block)->first);
    std::erase_if(parts, [&](const Instance& part) {
      return grammar_[part.hook].loops.size() <= (*block)->depth;
    });
    if (parts.empty()) continue;
    if (op == Op::kMultiply && parts[0].places > 0) fail("product() takes integers");
    Variable variable{.name = call.text, .role = Role::kTotal, .at = at_};
    variable.notation.places = parts[0].places;
    variable.start = op == Op::kAdd ? 0 : op == Op::kMultiply ? 1 : kBeyondAll;
    if (op == Op::kMax) variable.start = -kBeyondAll;
    const VarId id = grammar_.add(std::move(variable));
    for (Instance& part : parts) {
      grammar_.variables[part.hook].feeds.push_back({id, op, std::move(part.expr)});
    }
    (*block)->totals.push_back(id);
    return {id, *block};
  }
  const auto check_names = [&](const auto& self, const Syntax& part) -> void {
    if (part.op == Op::kVariable && !grammar_.constants.contains(part.name) &&
        find_anywhere(part.name) == kNoVar) {
      fail_unknown(part.name);
    }
    for (const Syntax& operand : part.operands) self(self, operand);
  };
  check_names(check_names, call);
  fail(fmt::format("'{}' needs an array, or values of one repeat, that come before it", call.text));
}

Interval declared_values(const Grammar& grammar, VarId id) {
  return declared_box(grammar, id).of[id];
}

Box declared_box(const Grammar& grammar, VarId last) {
  Box box;
  for (VarId other = 0; other <= last; ++other) {
    Interval values = grammar[other].domain.ranges.empty() ? kEverything : kNothing;
    for (const Range& range : grammar[other].domain.ranges) {
      values = hull(values,
                    {possible_values(range.low, box).low, possible_values(range.high, box).high});
    }
    box.of.push_back(values);
  }
  return box;
}

}  // namespace gauntlet::gen
