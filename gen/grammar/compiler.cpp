#include "gen/grammar/compiler.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

void check_name(const std::string& name, const Position& at) {
  for (const char* reserved : {"min", "max", "sum", "and", "or", "not"}) {
    if (name == reserved) {
      throw UserError(at, fmt::format("'{}' is a word of the language; choose another name", name));
    }
  }
  if (name.empty() || printable(name) != name) throw UserError(at, "this cannot be a name");
}

int most_places(const Syntax& syntax, const Grammar& grammar) {
  const auto constant = grammar.constants.find(syntax.name);
  int places = constant == grammar.constants.end() ? syntax.places : constant->second.places;
  for (const Syntax& operand : syntax.operands) {
    places = std::max(places, most_places(operand, grammar));
  }
  return places;
}

}  // namespace

const Kind* Kinds::find(const Node& value) const {
  if (!value.is_map()) return nullptr;
  for (const Node& entry : value.items) {
    const auto found = std::ranges::find(all, entry.key, &Kind::name);
    if (found != all.end()) return *found;
  }
  return nullptr;
}

bool Kinds::is_simple(const Node& value) const {
  const Kind* kind = find(value);
  return !value.is_map() || (kind != nullptr && kind->takes == Kind::Takes::kToken);
}

bool Kinds::takes_lines(const Node& value) const {
  const Kind* kind = find(value);
  return kind != nullptr && kind->takes == Kind::Takes::kLines;
}

Grammar compile(const Node& input, const Node& constants, const Kinds& kinds, bool plants) {
  return Compiler(input, constants, kinds, plants).finish();
}

Compiler::Compiler(const Node& input, const Node& constants, const Kinds& kinds, bool plants)
    : kinds_(kinds) {
  grammar_.plants = plants;
  grammar_.at = input.at;
  open_.push_back(&grammar_.root);
  declare_constants(constants);
  if (!input.is_list()) input.fail("'input' is a list: start each statement with '- '");
  declare_counters(input, std::nullopt);
  items(input);
}

Grammar Compiler::finish() {
  grammar_.root.end = grammar_.size();
  grammar_.root.last_visible = scope_;
  derive_traits(grammar_);
  return std::move(grammar_);
}

void Compiler::declare_constants(const Node& constants) {
  for (const Node& entry : constants.entries()) {
    check_name(entry.key, entry.key_at);
    const Syntax syntax = parse_expression(entry.as_text(), entry.at);
    const int places = most_places(syntax, grammar_);
    const Int value = binder(entry.at).bind(syntax, places).evaluate(Memory{});
    grammar_.constants[entry.key] = {.number = value, .places = places};
  }
}

// A counter is 0 from the start, so it is visible also before its first `let`.
void Compiler::declare_counters(const Node& node, std::optional<Int> first_row) {
  for (const Node& item : node.is_list() ? node.items : std::vector<Node>(1, node)) {
    if (!item.is_map()) continue;
    const bool repeats = item.find("repeat") != nullptr || item.find("until") != nullptr;
    const std::optional<Int> first = repeats ? first_label(item) : first_row;
    if (const Node* body = item.find("do")) declare_counters(*body, first);
    if (const Node* branches = item.find("one_of")) {
      for (const Node& branch : branches->items) declare_counters(branch, first);
    }
    if (const Node* let = item.find("let")) {
      for (const Node& entry : let->entries()) {
        if (!assignments_.contains(entry.key)) {
          make_visible(declare(entry.key, entry.key_at, Role::kCounter));
        }
        ++assignments_[entry.key];
        if (first)
          std::ranges::find(grammar_.variables, entry.key, &Variable::name)->first_row = first;
      }
    }
  }
}

VarId Compiler::declare(const std::string& name, const Position& at, Role role,
                        const std::vector<VarId>& extents) {
  if (role != Role::kExtent && role != Role::kBranch && !(role == Role::kIndex && name.empty())) {
    check_name(name, at);
    if (grammar_.constants.contains(name)) {
      throw UserError(at, fmt::format("'{}' is already a constant", name));
    }
    if (role != Role::kDerived && assignments_.contains(name)) {
      throw UserError(at, fmt::format("'{}' is also set by 'let'; choose another name", name));
    }
  }
  Variable variable{.name = name, .path = path_, .role = role, .at = at};
  variable.start = role == Role::kCounter ? 0 : role == Role::kScalar ? first_row_ : 1;
  variable.previous = scope_;
  variable.loops = loops_;
  variable.loops.insert(variable.loops.end(), extents.begin(), extents.end());
  variable.branches = branches_;
  return grammar_.add(std::move(variable));
}

void Compiler::make_visible(VarId id) {
  grammar_.variables[id].previous = scope_;
  scope_ = id;
}

void Compiler::define(VarId id, const Node& value) {
  kinds_.define_simple(*this, id, value);
  make_visible(id);
}

VarId Compiler::extent(const std::string& name, const Node& size, bool may_be_range) {
  Domain domain = binder(size.at).domain(size);
  if (!may_be_range && !domain.is_exact()) {
    size.fail("this size must be one value: give it a name on an earlier line");
  }
  return extent(name, std::move(domain));
}

VarId Compiler::extent(const std::string& name, Domain domain) {
  const VarId id = declare(name, domain.at, Role::kExtent);
  grammar_.variables[id].domain = std::move(domain);
  return id;
}

VarId Compiler::index(const Node& options, VarId count) {
  const Node* name = options.find("index");
  const VarId id = declare(name != nullptr ? name->as_text() : "",
                           name != nullptr ? name->at : options.at, Role::kIndex);
  Variable& variable = grammar_.variables[id];
  variable.start = first_label(options);
  const Expr last = Expr::binary(Op::kAdd, Expr::variable(count, "", options.at),
                                 Expr::constant(variable.start - 1));
  variable.domain = {{{Expr::constant(variable.start), last}}, "", options.at};
  make_visible(id);
  return id;
}

void Compiler::hide(VarId index) {
  grammar_.variables[index].written_name = std::exchange(grammar_.variables[index].name, "");
}

Expr Compiler::formula(const std::string& text, const std::map<std::string, VarId>& names,
                       const std::string& reason, const Position& at) {
  Grammar own;
  std::vector<VarId> ids;
  for (const auto& [name, id] : names) {
    own.add({.name = name, .previous = own.size() - 1});
    ids.push_back(id);
  }
  Expr expr = Binder(own, {}, own.size() - 1, at).bind(parse_expression(text, at));
  for (Term& term : expr.terms) {
    if (term.op == Op::kVariable) term.variable = ids[term.variable];
  }
  expr.text = reason;
  return expr;
}

void Compiler::append(Step step) {
  Block& block = *open_.back();
  if (step.has_value()) step.slot = block.slots++;
  block.steps.push_back(std::move(step));
}

bool Compiler::is_tuple(const Node& value) {
  // The name of any later kind was free for a tuple's value in format 1, and so still is.
  constexpr std::array<std::string_view, 12> kFirstKinds = {
      "prime",  "decimal", "word",   "char", "array", "permutation",
      "string", "digits",  "matrix", "grid", "tree",  "graph"};
  const Kind* kind = kinds_.find(value);
  if (kind == nullptr) return value.is_map();
  if (std::ranges::count(kFirstKinds, kind->name()) > 0) return false;
  const Node& own = value.get(kind->name());
  if (kind->takes == Kind::Takes::kLines || !own.is_scalar() ||
      std::ranges::count(kind->options, value.items[0].key, &Option::key) == 0)
    return true;
  try {
    const RangeSyntax range = parse_range(own.text, own.at);
    return binder(own.at).sees(range.low) && binder(own.at).sees(range.high.value_or(range.low));
  } catch (const UserError&) {
    return false;
  }
}

void Compiler::value(const Node& named) {
  if (!line_closer_.empty()) {
    named.fail_at_key(
        fmt::format("nothing can follow '{}' on its line, as a reader could not tell "
                    "where that ends",
                    line_closer_));
  }
  if (!named.is_map()) {
    scalar(named);
    return;
  }
  if (const Kind* kind = kinds_.find(named)) {
    kind->check_keys(named);
    return kind->compile(*this, named);
  }
  if (named.items.empty()) named.fail("expected a value such as 1..n or {array: n, of: 1..9}");
  std::vector<std::string> names;
  names.reserve(kinds_.all.size());
  for (const Kind* kind : kinds_.all) names.emplace_back(kind->name());
  const Node& first = named.items[0];
  first.fail_at_key(
      fmt::format("unknown kind '{}'{}", printable(first.key), suggestion(first.key, names)));
}

VarId Compiler::scalar(const Node& named) {
  const VarId id = declare(named.key, named.key_at, Role::kScalar);
  define(id, named);
  if (!loops_.empty()) grammar_.variables[id].shapes = kinds_.simple_shapes(grammar_[id]);
  append({.kind = Step::Kind::kScalar, .variable = id, .at = named.at});
  return id;
}

void Compiler::add(std::shared_ptr<const Compound> compound) {
  const Position at = grammar_[compound->variable].at;
  append({.kind = Step::Kind::kCompound, .compound = std::move(compound), .at = at});
}

void Compiler::end_line() {
  append({.kind = Step::Kind::kEndLine});
  line_closer_.clear();
}

bool flag(const Node& options, std::string_view key, bool otherwise) {
  const Node* option = options.find(key);
  return option != nullptr ? option->as_bool() : otherwise;
}

Int first_label(const Node& options) {
  const Node* from = options.find("from");
  return from != nullptr && from->as_choice({"0", "1"}) == "0" ? 0 : 1;
}

int sort_direction(const Node& options) {
  const Node* sorted = options.find("sorted");
  if (sorted == nullptr) return 0;
  const std::string& word = sorted->as_choice({"true", "false", "ascending", "descending"});
  return word == "descending" ? -1 : word == "false" ? 0 : 1;
}

}  // namespace gauntlet::gen
