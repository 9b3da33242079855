#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gen/grammar/grammar.h"
#include "gen/sets/pools.h"

namespace gauntlet::gen {

// The values of one input so far, as sampling and reading both keep them.
class Record {
 public:
  explicit Record(const Grammar& grammar);

  const Memory& memory() const { return memory_; }
  Int operator[](VarId id) const { return memory_.values[id]; }
  // An expression that reads a row without that value gives 0, and is kept for take_gap().
  Int evaluate(const Expr& expr) const {
    const Int value = expr.evaluate(memory_);
    if (value != kAbsent) return value;
    gap_ = &expr;
    return 0;
  }
  // The last such expression, if any since the last call. The step that used it must fail.
  const Expr* take_gap() { return std::exchange(gap_, nullptr); }
  Interval evaluate(const Range& range) const {
    return {evaluate(range.low), evaluate(range.high)};
  }
  bool in_domain(VarId id, Int value) const;

  // Sets a variable for now. The first of its conditions that then fails, if any.
  const Expr* propose(VarId id, Int value) {
    memory_.values[id] = value;
    for (const Expr& condition : grammar_[id].conditions) {
      const Int holds = condition.evaluate(memory_);
      if (holds == 0 || holds == kAbsent) return &condition;
    }
    return grammar_[id].pooled && !grammar_[id].is_text ? pool_refusal(id) : nullptr;
  }
  // Sets a variable for good: the value is remembered and added to totals.
  void keep(VarId id, Int value) {
    const Variable& variable = grammar_[id];
    memory_.values[id] = value;
    if (variable.remembered) memory_.elements[id].push_back(value);
    for (const Feed& feed : variable.feeds) memory_.values[feed.total] = total_with(feed);
    if (variable.pooled && !variable.is_text) update_pools(id);
  }
  // For a text, once all its letters are kept: the rule of its pool, if it breaks that.
  const Expr* keep_text(VarId id);
  const Pools& pools() const { return pools_; }
  // What a simple value, or a tuple of them, is called in a pool.
  std::string pool_key(std::span<const VarId> ids, std::span<const Int> values,
                       std::size_t pool) const;
  // These keep the value that each counter has after each row.
  void begin_rows(const RepeatRules& rules) {
    for (const VarId id : rules.counters) forget(id);
  }
  void end_row(const RepeatRules& rules) {
    for (const VarId id : rules.counters) {
      if (grammar_[id].remembered) memory_.elements[id].push_back(memory_.values[id]);
    }
  }
  Int total_with(const Feed& feed) const {
    return apply(feed.op, memory_.values[feed.total], evaluate(feed.term));
  }
  void set(VarId id, Int value) { memory_.values[id] = value; }
  void forget(VarId id) { memory_.elements[id].clear(); }
  // Makes a big integer's digits differ from those of its negative.
  void mark_negative(VarId id);

  void clear();
  void enter(const Block& block) {
    for (const VarId id : block.totals) memory_.values[id] = grammar_[id].start;
    for (const std::size_t pool : block.pools) pools_.clear(pool);
    for (const VarId id : block.skipped) {
      if (grammar_[id].remembered) memory_.elements[id].push_back(kAbsent);
    }
  }

  // Counters, totals and columns as they are now. Each save() needs one restore() or release().
  void save();
  void restore();
  // Exchanges the counters and totals with those last saved.
  void swap_with_saved();
  void release() {
    saved_.resize(saved_.size() - grammar_.running.size() - grammar_.columns.size());
    if (!grammar_.pools.empty()) pools_.release();
  }

  // The current values of these variables, in a form that compares as rows do.
  void row_key(const std::vector<VarId>& ids, std::vector<Int>& key) const;
  // "u = 3, v = 3"
  std::string describe(const Expr& expr) const;

 private:
  const Expr* pool_refusal(VarId id) const;
  void update_pools(VarId id);
  std::string pool_key(VarId id, std::size_t pool) const;

  const Grammar& grammar_;
  Memory memory_;
  Pools pools_;
  std::vector<Int> saved_;
  mutable const Expr* gap_ = nullptr;
};

}  // namespace gauntlet::gen
