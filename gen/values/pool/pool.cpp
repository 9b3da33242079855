// Values that refer back: `pool` puts one into a named multiset, and `pick` takes one from there.
#include "gen/values/pool/pool.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "gen/grammar/compound.h"
#include "gen/values/simple/simple.h"

namespace gauntlet::gen {
namespace {

Interval span_of(const Grammar& grammar, VarId id) {
  const Interval span = declared_values(grammar, grammar[id].is_text ? grammar[id].length : id);
  return overlap(span, {grammar[id].is_text ? 0 : 1 - kInfinity, kInfinity - 1});
}

std::optional<std::size_t> open_pool(Compiler& compiler, const std::string& name) {
  for (const Block* block : compiler.open()) {
    for (const std::size_t pool : block->pools) {
      if (compiler.pools()[pool].name == name) return pool;
    }
  }
  return std::nullopt;
}

std::size_t new_pool(Compiler& compiler, const std::string& name, const std::vector<VarId>& models,
                     Block& home) {
  home.pools.push_back(compiler.pools().size());
  compiler.pools().push_back({name, models, std::vector<Interval>(models.size(), kNothing)});
  return home.pools.back();
}

bool is_of_one_kind(const Variable& a, const Variable& b) {
  return a.is_text == b.is_text && a.notation.form == b.notation.form &&
         a.notation.places == b.notation.places && a.notation.alphabet == b.notation.alphabet &&
         a.notation.words == b.notation.words;
}

void fill_pool(Compiler& compiler, std::size_t number, const std::vector<VarId>& ids,
               const Node& name) {
  NamedPool& pool = compiler.pools()[number];
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Variable& own = compiler[ids[i]];
    if (own.has_sign) name.fail("a signed big integer cannot be in a pool; use a pattern");
    if (ids.size() != pool.models.size() ||
        !is_of_one_kind(own, compiler[pool.models[pool.unordered ? 0 : i]])) {
      name.fail(
          fmt::format("the values of '{}' must be of one kind, but those of lines {} and {} differ",
                      printable(pool.name), compiler[pool.models[0]].at.line, own.at.line));
    }
    for (Interval& span :
         pool.unordered ? std::span(pool.spans) : std::span(pool.spans).subspan(i, 1)) {
      const Interval wider = hull(span, span_of(compiler.grammar(), ids[i]));
      if (pool.picked && !same(wider, span)) {
        name.fail(fmt::format(
            "this widens '{}' after a value was picked from it; write it before the pick",
            printable(pool.name)));
      }
      span = wider;
    }
  }
  Variable& last = compiler[ids.back()];
  last.fills.push_back(number);
  last.pooled = true;
  last.remembered |= last.is_text;
}

// A pool of all that the earlier arrays and columns of this name have held, in the smallest list in
// which they repeat.
std::size_t pool_of_variable(Compiler& compiler, const Node& name) {
  const Grammar& grammar = compiler.grammar();
  std::vector<std::string> known;
  known.reserve(grammar.pools.size());
  for (const NamedPool& pool : grammar.pools) known.push_back(pool.name);
  for (auto block = compiler.open().rbegin(); block != compiler.open().rend(); ++block) {
    std::optional<std::size_t> pool;
    for (VarId id = (*block)->first; id < grammar.size(); ++id) {
      const Variable& source = grammar[id];
      const bool repeats = source.loops.size() > (*block)->depth + (source.is_text ? 1 : 0);
      if (!repeats || (source.role != Role::kScalar && source.role != Role::kElement)) continue;
      if (std::ranges::count(known, source.name) == 0) known.push_back(source.name);
      if (!grammar.is_called(id, name.text)) continue;
      if (!pool) pool = new_pool(compiler, name.text, {id}, **block);
      if (!source.tuple.empty())
        name.fail("this is part of a tuple in a pool; pick from that pool");
      fill_pool(compiler, *pool, {id}, name);
    }
    if (pool) return *pool;
  }
  name.fail(fmt::format("'{}' is no earlier pool, array or value of a repeat{}",
                        printable(name.text), known.empty() ? "" : suggestion(name.text, known)));
}

// Compiles `value` under the name of `named`, and returns its variable.
VarId compile_as(Compiler& compiler, const Node& named, Node value) {
  value.key = named.key;
  value.key_at = named.key_at;
  compiler.value(value);
  const Step& step = compiler.open().back()->steps.back();
  if (step.kind == Step::Kind::kScalar) return step.variable;
  if (!step.compound || !compiler[step.compound->variable].is_text)
    value.fail("a pool holds simple values, strings or patterns");
  return step.compound->variable;
}

void make_tuple_of(Compiler& compiler, const std::vector<VarId>& ids) {
  if (ids.size() < 2) return;
  compiler[ids.back()].tuple = ids;
  compiler[ids.front()].tuple_end = ids.back();
}

void set_rule(Compiler& compiler, const std::vector<VarId>& ids, PoolRule rule,
              std::string reason) {
  Variable& variable = compiler[ids.back()];
  if (variable.pool) throw UserError(variable.at, "a value has one 'pool' or 'pick'");
  rule.reason = Expr::constant(0, variable.at);
  rule.reason.text = std::move(reason);
  for (const VarId id : ids) compiler[id].has_history = true;
  variable.pool = std::move(rule);
  variable.pooled = true;
  variable.remembered |= variable.is_text;
}

// A value that can be whatever its model can.
VarId compile_like(Compiler& compiler, const Node& named, VarId model, Interval span) {
  Notation notation = compiler[model].notation;
  notation.spelled = false;
  notation.spelling = {};
  VarId id = kNoVar;
  if (compiler[model].is_text) {
    Node letters{.kind = Node::Kind::kList, .at = named.at};
    for (const char letter : notation.alphabet)
      letters.items.push_back(Node::scalar({letter}, named.at));
    Node text = Node::map(named.at);
    text.set("string", Node::scalar(fmt::format("{}..{}", span.low, span.high), named.at));
    text.set("of", letters);
    id = compile_as(compiler, named, text);
    Variable& length = compiler[compiler[id].length];
    length.follows = true;
    length.usual = compiler[compiler[model].length].usual;
  } else {
    id = compile_as(compiler, named, Node::scalar("0", named.at));
    compiler[id].notation = notation;
    compiler[id].domain = Domain::between(span.low, span.high, named.at);
    compiler[id].domain.ranges[0].exact = false;
  }
  compiler[id].shapes.clear();
  compiler[id].is_picked = true;
  return id;
}

void compile_pick(Compiler& compiler, const Node& named) {
  const Node& name = named.get("pick");
  const std::optional<std::size_t> existing = open_pool(compiler, name.as_text());
  const std::size_t number = existing ? *existing : pool_of_variable(compiler, name);
  compiler.pools()[number].picked = true;
  const NamedPool pool = compiler.pools()[number];
  std::vector<VarId> ids;
  for (std::size_t i = 0; i < pool.models.size(); ++i) {
    Node part = named;
    if (pool.models.size() > 1) part.key = compiler[pool.models[i]].name;
    ids.push_back(compile_like(compiler, part, pool.models[i], pool.spans[i]));
  }
  make_tuple_of(compiler, ids);
  using Demand = PoolRule::Demand;
  set_rule(compiler, ids, {number, flag(named, "remove") ? Demand::kTakenOut : Demand::kMember},
           fmt::format("{} is one of {}", named.key, pool.name));
}

std::vector<VarId> compile_member(Compiler& compiler, const Node& named) {
  const Node& of = named.get("of");
  if (!compiler.is_tuple(of)) return {compile_as(compiler, named, of)};
  if (of.items.size() < 2) of.fail("a tuple in a pool has at least two values");
  std::vector<VarId> ids;
  for (const Node& field : of.items) {
    if (!compiler.kinds().is_simple(field)) field.fail("a tuple in a pool holds simple values");
    ids.push_back(compile_as(compiler, field, field));
  }
  make_tuple_of(compiler, ids);
  return ids;
}

Block& home_of_pool(Compiler& compiler, const Node* per) {
  if (per == nullptr) return *compiler.open().front();
  const VarId index = compiler.binder(per->at).find(per->as_text());
  for (Block* block : compiler.open()) {
    if (block->first == index && compiler[index].role == Role::kIndex &&
        block->depth == compiler[index].loops.size())
      return *block;
  }
  per->fail("'per' names the 'index' of a repeat around this value");
}

void compile_pool(Compiler& compiler, const Node& named) {
  const Node& name = named.get("pool");
  const std::vector<VarId> ids = compile_member(compiler, named);
  const std::optional<std::size_t> existing = open_pool(compiler, name.as_text());
  Block& home = home_of_pool(compiler, named.find("per"));
  if (existing && named.find("per") != nullptr && std::ranges::count(home.pools, *existing) == 0) {
    named.get("per").fail("'per' belongs where the pool is first named");
  }
  PoolRule rule{existing ? *existing : new_pool(compiler, name.text, ids, home)};
  bool& unordered = compiler.pools()[rule.pool].unordered;
  if (existing && flag(named, "unordered", unordered) != unordered)
    named.fail("'unordered' belongs where the pool is first named");
  unordered = flag(named, "unordered", unordered);
  fill_pool(compiler, rule.pool, ids, name);
  std::vector<std::string> reasons;
  if (flag(named, "new")) {
    rule.demand = PoolRule::Demand::kNew;
    reasons.push_back(fmt::format("{} is not yet in {}", named.key, name.text));
  }
  if (const Node* most = named.find("most")) {
    const Expr limit = compiler.binder(most->at).bind(parse_expression(most->as_text(), most->at));
    if (!limit.is_constant() || limit.evaluate({}) < 1) most->fail("'most' is a number from 1");
    rule.most = limit.evaluate({});
    reasons.push_back(fmt::format("{} has at most {} different values", name.text, rule.most));
  }
  if (!reasons.empty()) set_rule(compiler, ids, std::move(rule), join(reasons, " and "));
}

constexpr auto kPickOptions = std::to_array<Option>({
    {"pick", Option::kName, "One of the values of this pool, earlier array or value of a repeat."},
    {"remove", Option::kFlag, "It is then taken out, and cannot be picked again."},
});
constexpr auto kPoolOptions = std::to_array<Option>({
    {"pool", Option::kName, "The name of a pool that this value joins."},
    {"of", Option::kValueOrTuple,
     "A simple value, a string, a pattern, or a map of simple values."},
    {"unordered", Option::kFlag, "A tuple is the same in any order."},
    {"new", Option::kFlag, "It is not in the pool yet."},
    {"most", Option::kExpression, "The pool has at most so many different values."},
    {"per", Option::kName, "The index of a repeat, each row of which starts with an empty pool."},
});

}  // namespace

// Both compile to other kinds, with a PoolRule that every reader knows.
constexpr Kind kPickKind(kPickOptions, Kind::Takes::kPartOfLine, Kind::Size::kNone, compile_pick,
                         array_shape_names, "");
constexpr Kind kPoolKind(kPoolOptions, Kind::Takes::kPartOfLine, Kind::Size::kNone, compile_pool,
                         array_shape_names, "");

}  // namespace gauntlet::gen
