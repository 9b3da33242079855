// Choosing the values of a variable that has guides or pins, so that a `require` is met row by row.
#include <algorithm>

#include "gen/sample/chooser.h"

namespace gauntlet::gen {

Interval Chooser::demand_of(const Guide& guide) const {
  const Memory& memory = record_.memory();
  const Interval wanted = {guide.wanted.low.evaluate(memory), guide.wanted.high.evaluate(memory)};
  if (guide.tally == kNoVar) return wanted;
  const Int later = std::max<Int>(guide.later.evaluate(memory), 0);
  const Interval demand =
      minus(minus(wanted, point(record_[guide.tally])), times(guide.unit, point(later)));
  return &guide == paced_ ? overlap(demand, point(pace_)) : demand;
}

bool Chooser::meets_guides(VarId id) {
  if (guidance == Guidance::kOff) return true;
  const Memory& memory = record_.memory();
  for (const Guide& guide : grammar_[id].guides) {
    memory.steps = 0;
    const Int gain = guide.gain.evaluate(memory);
    work += memory.steps;
    if (gain != kAbsent && !demand_of(guide).contains(gain))
      return dead_end({.condition = &guide.gain});
  }
  return true;
}

void Chooser::add_to_tallies(VarId id, Int value) {
  record_.set(id, value);
  for (const Guide& guide : grammar_[id].guides) {
    const Int gain = guide.tally == kNoVar ? kAbsent : guide.gain.evaluate(record_.memory());
    if (gain != kAbsent) record_.set(guide.tally, saturated(record_[guide.tally] + gain));
  }
}

// The variable's own guides, and when looking ahead those of the rest of its row. Going over all
// earlier rows with intervals costs as much as dozens of draws, so that waits until those have
// failed.
bool Chooser::look_at_guides(VarId id) {
  constexpr int kDrawsFirst = 24;
  if (guidance == Guidance::kOff) return true;
  const Memory& memory = record_.memory();
  for (const VarId hook : grammar_.guided) {
    const bool ahead = block_ != nullptr && hook > id &&
                       grammar_[hook].loops == grammar_[id].loops &&
                       grammar_[hook].branches == grammar_[id].branches;
    for (const Guide& guide : grammar_[hook].guides) {
      if (hook != id &&
          (!ahead || id <= guide.after || (guide.pairwise && effort.strain < kDrawsFirst)))
        continue;
      memory.steps = 0;
      box_.memory = &memory;
      const bool possible = narrow(guide.gain, demand_of(guide), box_);
      box_.memory = nullptr;
      work += memory.steps;
      if (!possible) return false;
    }
  }
  return true;
}

bool Chooser::meets_pins(VarId id) {
  return std::ranges::all_of(grammar_[id].pins, [&](const Pin& pin) {
    return !is_due(id, pin) || pin.condition.evaluate(record_.memory()) != 0 ||
           dead_end({.condition = &pin.condition});
  });
}

bool Chooser::look_at_pins(VarId id) {
  box_.memory = &record_.memory();
  const bool possible = std::ranges::all_of(grammar_[id].pins, [&](const Pin& pin) {
    return !is_due(id, pin) || narrow_to_true(pin.condition, box_);
  });
  box_.memory = nullptr;
  return possible;
}

// Left to itself, a count would be used up by the first rows or made up by the last. So now and
// then a row has to count, or must not, as often as spreads them evenly.
void Chooser::set_pace(VarId id) {
  for (const Guide& guide : grammar_[id].guides) {
    if (guide.tally == kNoVar || !same(guide.unit, {0, 1})) continue;
    const Int left = std::max<Int>(guide.later.evaluate(record_.memory()), 0) + 1;
    const Interval open = minus(record_.evaluate(guide.wanted), point(record_[guide.tally]));
    const Int ticket = rng_.between(1, left);
    if (ticket > open.low && ticket <= open.high) continue;
    paced_ = &guide;
    pace_ = ticket <= open.low ? 1 : 0;
    return;
  }
}

std::optional<Int> Chooser::settle_guided(VarId id, const ValueSet& set, Int hint,
                                          bool look_ahead) {
  const Variable& variable = grammar_[id];
  const VarId position = variable.guides[0].position;
  // Hints that have to stay, as in a repair, come with `fair` off.
  if (guidance > Guidance::kFree && fair && position != kNoVar) {
    const int level = static_cast<int>(guidance) / 2;
    const bool low = static_cast<int>(guidance) % 2 == 0;
    const std::optional<Int> end =
        nearest_guided(id, set, low ? set.bounds().low : set.bounds().high, look_ahead);
    if (!end || guidance >= Guidance::kLowest) return end;
    const Int left =
        record_[variable.loops.back()] - (record_[position] - grammar_[position].start);
    const Int room = low ? set.bounds().high - *end : *end - set.bounds().low;
    const Int step = rng_.between(0, room / power(left, level) * (left > 1 ? 3 : 2) / 2);
    return nearest_guided(id, set, low ? *end + step : *end - step, look_ahead);
  }
  if (fair && fill_ == Fill::kRandom) set_pace(id);
  if (paced_ != nullptr) {
    const std::optional<Int> value = nearest_guided(id, set, hint, look_ahead);
    paced_ = nullptr;
    if (value) return value;
  }
  return nearest_guided(id, set, hint, look_ahead);
}

std::optional<Int> Chooser::nearest_guided(VarId id, ValueSet set, Int hint, bool look_ahead) {
  constexpr int kQuickTries = 3;
  constexpr Int kMostScanned = 32;
  const bool pairwise = std::ranges::any_of(grammar_[id].guides, &Guide::pairwise);
  const auto fits = [&](Int value) { return set.contains(value) && accepts(id, value); };
  if (look_ahead && !pairwise) return search(id, std::move(set), hint, true);
  std::optional<Int> target;
  for (int i = 0; i < (hint == kFresh ? kQuickTries : 1); ++i) {
    target = hint == kFresh ? draw(id, set) : set.nearest(hint);
    if (target && fits(*target)) return target;
  }
  if (!target || is_point(set.bounds())) return std::nullopt;
  // A few values are sooner tried than analysed.
  if (!pairwise && set.size() <= kMostScanned) {
    const Int start = hint == kFresh ? rng_.between(0, set.size() - 1) : set.rank(*target);
    for (Int step = 0; step < set.size(); ++step) {
      for (const Int rank : {start - step, start + step + 1}) {
        if (rank >= 0 && rank < set.size() && fits(set.at(rank))) return set.at(rank);
      }
    }
    return std::nullopt;
  }
  if (pairwise) {
    for (const Int beside : {*target - 1, *target + 1}) {
      if (hint != kFresh && fits(beside)) return beside;
    }
    // If an end fits, as the least radius does, halving finds how far from there that holds.
    for (const Int end : {set.bounds().low, set.bounds().high}) {
      if (!fits(end)) continue;
      Int good = end;
      for (Int bad = *target; magnitude(bad - good) > 1;) {
        const Int middle = good + (bad - good) / 2;
        (fits(middle) ? good : bad) = middle;
      }
      if (hint != kFresh) return good;
      set.limit(hull(point(end), point(good)));
      const std::optional<Int> within = draw(id, set);
      return within && fits(*within) ? within : good;
    }
  }
  return search(id, std::move(set), hint, false);
}

}  // namespace gauntlet::gen
