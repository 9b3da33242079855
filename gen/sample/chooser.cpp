#include "gen/sample/chooser.h"

#include <utility>

#include "gen/analysis/totals.h"

namespace gauntlet::gen {
namespace {

constexpr int kSearchBudget = 1024;
constexpr std::uint64_t kAnalysisWork = 30;

bool starts_with(const std::vector<VarId>& whole, const std::vector<VarId>& start) {
  return start.size() <= whole.size() && std::equal(start.begin(), start.end(), whole.begin());
}

}  // namespace

Chooser::Chooser(const Steering& steering, Rng& rng, Fill fill)
    : steering_(steering),
      grammar_(*steering.grammar),
      rng_(rng),
      fill_(fill),
      record_(grammar_),
      analysis_(grammar_),
      variety_(steering, rng),
      allowances_(grammar_.caps.size(), kEverything) {}

Pick Chooser::pick(VarId id) const {
  const Pick wanted = steering_.styles[id].pick;
  if (is_styled()) return wanted;
  // A size that keeps failing is more likely to work out if it is small.
  return grammar_[id].sizing && effort.strain >= Effort::kDropsScale ? Pick::kAnySize
                                                                     : Pick::kUniform;
}

std::string_view Chooser::shape(VarId id) const {
  return is_styled() || steering_.keep_shapes ? std::string_view(steering_.styles[id].shape) : "";
}

bool Chooser::dead_end(Obstacle obstacle) {
  obstacle_ = obstacle;
  return false;
}

ValueSet Chooser::allowed(VarId id) const {
  const Variable& variable = grammar_[id];
  ValueSet set(steering_.box.of[id], variable.prime);
  const auto apply_domain = [&](const Domain& domain) {
    if (domain.ranges.size() == 1) return set.limit(record_.evaluate(domain.ranges[0]));
    std::vector<Interval> pieces;
    pieces.reserve(domain.ranges.size());
    for (const Range& range : domain.ranges) pieces.push_back(record_.evaluate(range));
    set.limit(std::move(pieces));
  };
  apply_domain(variable.domain);
  for (const Domain& limit : variable.limits) apply_domain(limit);
  return set;
}

ValueSet Chooser::preferred(VarId id, ValueSet set) const {
  if (steering_.preferred.of.empty() || effort.strain >= Effort::kDropsScale) return set;
  ValueSet within = set;
  within.limit(steering_.preferred.of[id]);
  return within.empty() ? set : within;
}

std::optional<Int> Chooser::draw(VarId id, const ValueSet& set) {
  if (fill_ == Fill::kSimplest && is_styled()) return set.nearest(0);
  const Variable& variable = grammar_[id];
  Pick how = pick(id);
  if (steering_.varied && !variable.sizing) {
    const ValueSet within = preferred(id, set);
    return is_styled() ? variety_.draw(id, within) : within.draw(how, 0, rng_);
  }
  // If n*m is limited, a uniform n would nearly always leave m tiny.
  if (variable.factor && how == Pick::kUniform && !rng_.one_in(4)) how = Pick::kAnySize;
  const int spread = steering_.styles[id].spread;
  if (variable.sizing && !steering_.preferred.of.empty() && effort.strain < Effort::kDropsScale) {
    const Interval preferred = steering_.preferred.of[id];
    ValueSet within = set;
    within.limit(preferred);
    if (!within.empty()) return within.draw(how, spread, rng_);
    if (!is_empty(preferred)) return set.nearest(preferred.high);
  }
  return set.draw(how, spread, rng_);
}

bool Chooser::is_rationed() const {
  return std::ranges::any_of(allowances_, [](Interval one) { return !same(one, kEverything); });
}

bool Chooser::choose(VarId id, Int hint) {
  const Variable& variable = grammar_[id];
  const bool look_ahead =
      (effort.look_ahead && variable.constraining) || (variable.capped && is_rationed());
  // Most values are uniform in one range, and nothing else cares which they are.
  if (hint == kFresh && !look_ahead && !steering_.varied && fill_ == Fill::kRandom &&
      variable.is_plain() && variable.guides.empty() && !variable.sizing && !variable.factor &&
      !variable.prime && variable.limits.empty() && variable.domain.ranges.size() == 1 &&
      pick(id) == Pick::kUniform) {
    const Interval range =
        overlap(steering_.box.of[id], record_.evaluate(variable.domain.ranges[0]));
    if (!is_empty(range)) {
      ++work;
      record_.set(id, is_point(range) ? range.low : rng_.between(range.low, range.high));
      return true;
    }
  }
  if (hint != kFresh && variety_.crowding > 0) {
    hint = variety_.jostled(id, hint, allowed(id).bounds());
  }
  if (variable.pool) {
    const std::optional<Int> pooled = pooled_hint(id, *variable.pool, hint);
    if (!pooled) return dead_end({.condition = &variable.pool->reason});
    hint = *pooled;
  }
  const std::optional<Int> value = settle(id, hint, look_ahead);
  if (value) take(id, *value);
  if (value && steering_.varied) variety_.add(id, *value);
  return value.has_value();
}

bool Chooser::accepts(VarId id, Int value) {
  if (const Expr* failed = record_.propose(id, value)) return dead_end({.condition = failed});
  if (!grammar_[id].guides.empty() && !meets_guides(id)) return false;
  if (!grammar_[id].pins.empty() && !meets_pins(id)) return false;
  if (grammar_[id].feeds.empty()) return true;
  for (std::size_t i = 0; i < allowances_.size(); ++i) {
    const Cap& cap = grammar_.caps[i];
    if (cap.hook == id && !allowances_[i].contains(record_.total_with(cap.feed))) {
      return dead_end({.condition = &cap.source});
    }
  }
  return true;
}

std::optional<Int> Chooser::settle(VarId id, Int hint, bool look_ahead) {
  ++work;
  ValueSet set = allowed(id);
  if (set.empty()) {
    dead_end({id});
    return std::nullopt;
  }
  if (!grammar_[id].guides.empty() && guidance != Guidance::kOff)
    return settle_guided(id, set, hint, look_ahead);
  if (look_ahead && !is_point(set.bounds())) return search(id, std::move(set), hint, true);
  // A few quick tries spare most conditions, such as u != v, a search.
  constexpr int kQuickTries = 3;
  std::optional<Int> value = hint == kFresh ? draw(id, set) : set.nearest(hint);
  if (!value) dead_end({id});
  if (!value || accepts(id, *value)) return value;
  if (is_point(set.bounds())) return std::nullopt;
  const Int target = *value;
  if (grammar_[id].feeds.empty()) {
    for (int i = 0; i < kQuickTries && hint == kFresh; ++i) {
      value = draw(id, set);
      if (value && accepts(id, *value)) return value;
    }
  }
  for (const Int beside : {target - 1, target + 1}) {
    if (set.contains(beside) && accepts(id, beside)) return beside;
  }
  return search(id, std::move(set), grammar_[id].feeds.empty() ? hint : target, false);
}

std::optional<Int> Chooser::search(VarId id, ValueSet set, Int hint, bool look_ahead) {
  constexpr int kDraws = 4;
  const bool rationed = is_rationed();
  const Block* const block = std::exchange(block_, look_ahead ? block_ : nullptr);
  const auto feasible = [&](Interval range) {
    if (is_point(range) && (!set.contains(range.low) || !accepts(id, range.low))) return kNothing;
    return is_point(range) && !look_ahead ? range : possible(id, range, true);
  };
  const auto find = [&]() -> std::optional<Int> {
    // A row draws as if it had no share and is then cut down to it, so that shares get used up.
    const bool cut_down = rationed && !grammar_[id].factor;
    set.limit(possible(id, set.bounds(), !cut_down));
    std::optional<Int> target;
    for (int i = 0; i < (hint == kFresh && !cut_down ? kDraws : 1) && !set.empty(); ++i) {
      target = hint == kFresh ? draw(id, set) : set.nearest(hint);
      if (target && cut_down) {
        set.limit(possible(id, set.bounds(), true));
        target = set.empty() ? std::nullopt : set.nearest(*target);
      }
      if (!target || !is_empty(feasible(point(*target)))) return target;
    }
    if (!target) return std::nullopt;
    const Interval bounds = set.bounds();
    const std::optional<Int> below =
        find_extreme({bounds.low, *target - 1}, End::kHigh, kSearchBudget, feasible);
    const Int reach = below ? std::min(bounds.high, *target + (*target - *below) - 1) : bounds.high;
    const std::optional<Int> above =
        find_extreme({*target + 1, reach}, End::kLow, kSearchBudget, feasible);
    return above ? above : below;
  };
  const std::optional<Int> value = find();
  block_ = block;
  return value;
}

// One pass over what `id` bears on: the rest of its block if one is set, and the current shares.
bool Chooser::look(VarId id, bool with_shares) {
  const Variable& variable = grammar_[id];
  box_.running_known = true;
  if (!(block_ != nullptr ? analysis_.rest(*block_, step_, id, box_)
                          : analysis_.variable(id, box_))) {
    return false;
  }
  if (!grammar_.guided.empty() && !look_at_guides(id)) return false;
  if (!variable.pins.empty() && !look_at_pins(id)) return false;
  for (std::size_t i = 0; with_shares && i < allowances_.size(); ++i) {
    const Cap& cap = grammar_.caps[i];
    const Variable& hook = grammar_[cap.hook];
    const bool ahead = block_ != nullptr ? cap.hook >= id : cap.hook == id;
    if (same(allowances_[i], kEverything) || !ahead || !starts_with(hook.loops, variable.loops) ||
        !starts_with(variable.branches, hook.branches)) {
      continue;
    }
    const Interval target = is_empty(allowances_[i]) ? kNothing
                                                     : remaining(cap.feed.op, allowances_[i],
                                                                 point(record_[cap.feed.total]));
    if (!analysis_.share(cap, variable.loops.size(), target, box_)) return false;
  }
  return true;
}

Interval Chooser::possible(VarId id, Interval range, bool with_shares) {
  work += kAnalysisWork;
  box_.of = steering_.box.of;
  for (VarId known = 0; known < id; ++known) box_.of[known] = point(record_[known]);
  for (const VarId running : grammar_.running) box_.of[running] = point(record_[running]);
  if (!box_.limit(id, range)) return kNothing;
  if (Analysis::to_fixed_point(box_, [&] { return look(id, with_shares); })) return box_.of[id];
  if (grammar_[id].guides.empty() && grammar_[id].pins.empty()) dead_end(analysis_.obstacle());
  return kNothing;
}

const Box& Chooser::outlook(VarId next) {
  if (is_empty(possible(next, point(record_[next]), false))) box_.of = steering_.box.of;
  return box_;
}

Chooser::Shares Chooser::begin_shares(VarId count, Int rows, bool of_elements) {
  Shares shares;
  const std::size_t level = grammar_[count].loops.size();
  const Box* ahead = nullptr;
  for (std::size_t i = 0; i < allowances_.size() && rows > 0; ++i) {
    const Cap& cap = grammar_.caps[i];
    const std::vector<VarId>& loops = grammar_[cap.hook].loops;
    if (level < cap.depth || level >= loops.size() || loops[level] != count) continue;
    Interval target = level == cap.depth ? record_.evaluate(cap.bounds) : allowances_[i];
    if (variety_.restless && level == cap.depth && size_of(target) > 2 && target.high < kInfinity) {
      target.high -= rng_.below(3);
    }
    Shares::Entry& entry = shares.entries.emplace_back(Shares::Entry{i, allowances_[i]});
    allowances_[i] = kEverything;
    if (same(target, kEverything)) continue;
    if (ahead == nullptr) ahead = &outlook(count);
    const Interval unit = analysis_.row_total(cap, of_elements ? loops.size() : level + 1, *ahead);
    if (is_empty(unit)) continue;
    const Op op = cap.feed.op;
    const Interval most =
        joined(op, point(record_[cap.feed.total]), repeated(op, unit, point(rows)));
    if (cap.certain && same(overlap(most, target), most)) continue;
    Split split = Split::kRandom;
    const std::vector<bool> sources = dependencies(grammar_, cap.feed.term.variables());
    for (VarId id = 0; id < grammar_.size(); ++id) {
      if (sources[id]) split = std::max(split, steering_.styles[id].split);
    }
    entry.share.emplace(cap, target, unit, rows, split, rng_);
  }
  return shares;
}

void Chooser::allot(const Shares& shares, Int row) {
  for (const Shares::Entry& entry : shares.entries) {
    if (!entry.share) continue;
    const Int total = record_[grammar_.caps[entry.cap].feed.total];
    allowances_[entry.cap] = entry.share->after(row, total, fair && is_styled(), rng_);
  }
}

void Chooser::end_shares(const Shares& shares) {
  for (const Shares::Entry& entry : shares.entries) allowances_[entry.cap] = entry.outer;
}

}  // namespace gauntlet::gen
