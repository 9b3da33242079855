#include "gen/grammar/record.h"

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

using Tuple = boost::container::small_vector<Int, 4>;

}  // namespace

Record::Record(const Grammar& grammar) : grammar_(grammar), pools_(grammar.pools.size()) {
  memory_.values.resize(grammar.variables.size());
  memory_.elements.resize(grammar.variables.size());
  memory_.namesakes.resize(grammar.variables.size());
  for (const VarId id : grammar.columns) memory_.namesakes[id] = grammar[id].namesakes;
}

bool Record::in_domain(VarId id, Int value) const {
  return std::ranges::any_of(grammar_[id].domain.ranges,
                             [&](const Range& range) { return evaluate(range).contains(value); });
}

void Record::mark_negative(VarId id) {
  if (grammar_[id].remembered) memory_.elements[id].push_back(-1);
}

void Record::clear() {
  gap_ = nullptr;
  for (const VarId id : grammar_.running) memory_.values[id] = grammar_[id].start;
  for (std::vector<Int>& elements : memory_.elements) elements.clear();
}

void Record::save() {
  if (!grammar_.pools.empty()) pools_.save();
  for (const VarId id : grammar_.running) saved_.push_back(memory_.values[id]);
  for (const VarId id : grammar_.columns) saved_.push_back(memory_.elements[id].size());
}

void Record::restore() {
  std::size_t at = saved_.size() - grammar_.running.size() - grammar_.columns.size();
  for (const VarId id : grammar_.running) memory_.values[id] = saved_[at++];
  for (const VarId id : grammar_.columns) {
    memory_.elements[id].resize(static_cast<std::size_t>(saved_[at++]));
  }
  saved_.resize(saved_.size() - grammar_.running.size() - grammar_.columns.size());
  if (!grammar_.pools.empty()) pools_.restore();
}

void Record::swap_with_saved() {
  if (!grammar_.pools.empty()) pools_.swap_with_saved();
  std::size_t at = saved_.size() - grammar_.running.size() - grammar_.columns.size();
  for (const VarId id : grammar_.running) std::swap(memory_.values[id], saved_[at++]);
}

std::string Record::pool_key(std::span<const VarId> ids, std::span<const Int> values,
                             std::size_t pool) const {
  Tuple parts(values.begin(), values.end());
  if (grammar_.pools[pool].unordered) std::sort(parts.begin(), parts.end());
  std::string key;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Notation& notation = grammar_[ids[i]].notation;
    if (i > 0) key += ' ';
    if (!notation.is_number()) {
      key += notation.write(parts[i]);
    } else if (magnitude(parts[i]) <= INT64_MAX) {
      const fmt::format_int digits(static_cast<std::int64_t>(parts[i]));
      key.append(digits.data(), digits.size());
    } else {
      key += fmt::format("{}", parts[i]);
    }
  }
  return key;
}

std::string Record::pool_key(VarId id, std::size_t pool) const {
  const Notation& notation = grammar_[id].notation;
  if (!grammar_[id].tuple.empty()) {
    Tuple values;
    for (const VarId part : grammar_[id].tuple) values.push_back(memory_.values[part]);
    return pool_key(grammar_[id].tuple, {values.data(), values.size()}, pool);
  }
  if (!grammar_[id].is_text) return pool_key({&id, 1}, {&memory_.values[id], 1}, pool);
  std::string key;
  for (const Int letter : memory_.elements[id])
    key += notation.alphabet[static_cast<std::size_t>(letter)];
  return key;
}

const Expr* Record::pool_refusal(VarId id) const {
  const std::optional<PoolRule>& rule = grammar_[id].pool;
  if (!rule) return nullptr;
  const bool is_member = pools_.holds(rule->pool, pool_key(id, rule->pool));
  const bool fits = is_member ? rule->demand != PoolRule::Demand::kNew
                              : !rule->picks() && Int{pools_.size(rule->pool)} < rule->most;
  return fits ? nullptr : &rule->reason;
}

void Record::update_pools(VarId id) {
  const Variable& variable = grammar_[id];
  if (variable.pool && variable.pool->demand == PoolRule::Demand::kTakenOut)
    pools_.change(variable.pool->pool, pool_key(id, variable.pool->pool), false);
  for (const std::size_t pool : variable.fills) pools_.change(pool, pool_key(id, pool), true);
}

const Expr* Record::keep_text(VarId id) {
  if (!grammar_[id].pooled || !grammar_[id].is_text) return nullptr;
  const Expr* broken = pool_refusal(id);
  if (broken == nullptr) update_pools(id);
  return broken;
}

void Record::row_key(const std::vector<VarId>& ids, std::vector<Int>& key) const {
  key.clear();
  for (const VarId id : ids) {
    if (grammar_[id].role == Role::kScalar) {
      key.push_back(memory_.values[id]);
    } else {
      key.insert(key.end(), memory_.elements[id].begin(), memory_.elements[id].end());
      key.push_back(-kInfinity);
    }
  }
}

std::string Record::describe(const Expr& expr) const {
  std::vector<std::string> parts;
  for (const Term& term : expr.terms) {
    if (term.op != Op::kVariable && term.op != Op::kRunning) continue;
    const Variable& variable = grammar_[term.variable];
    if (variable.name.empty()) continue;
    const bool stated = variable.role == Role::kExtent && variable.domain.is_exact();
    std::string part = (stated ? variable.domain.text : variable.name) + " = " +
                       variable.notation.write(memory_.values[term.variable]);
    if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
  }
  return join(parts, ", ");
}

}  // namespace gauntlet::gen
