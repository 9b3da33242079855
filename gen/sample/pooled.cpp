// Hints that keep to the rule of a variable's pool.
#include <algorithm>

#include "core/base/text.h"
#include "gen/sample/chooser.h"

namespace gauntlet::gen {

namespace {

Int value_of_key(const std::string& key, const Notation& notation) {
  return (notation.is_number() ? Notation().parse(key) : notation.parse(key)).value_or(kFresh);
}

}  // namespace

// The place in its pool of a value to use again, if the rule or chance calls for one.
std::optional<std::size_t> Chooser::member_place(VarId id, const PoolRule& rule, bool plain) {
  const std::size_t size = record_.pools().size(rule.pool);
  if (size == 0 || rule.demand == PoolRule::Demand::kNew) return std::nullopt;
  if (!rule.picks() && Int{size} < rule.most && rng_.one_in(2)) return std::nullopt;
  const Pick how = !plain                                    ? Pick::kUniform
                   : fill_ == Fill::kSimplest && is_styled() ? Pick::kMin
                                                             : pick(id);
  return static_cast<std::size_t>(ValueSet({0, Int{size} - 1}).draw(how, 1, rng_).value_or(0));
}

std::vector<Int> Chooser::pooled_tuple(VarId last, const Value* old) {
  const std::vector<VarId>& ids = grammar_[last].tuple;
  const std::optional<PoolRule>& rule = grammar_[last].pool;
  std::vector<Int> hints(ids.size(), kFresh);
  for (std::size_t i = 0; old != nullptr && i < ids.size(); ++i) hints[i] = old[i].number;
  if (!rule || record_.pools().holds(rule->pool, record_.pool_key(ids, hints, rule->pool)))
    return hints;
  if (old != nullptr && !rule->picks() && Int{record_.pools().size(rule->pool)} < rule->most)
    return hints;
  if (const std::optional<std::size_t> place = member_place(last, *rule, effort.strain == 0)) {
    const std::vector<std::string> parts = split(record_.pools().member(rule->pool, *place), ' ');
    for (std::size_t i = 0; i < ids.size(); ++i)
      hints[i] = value_of_key(parts[i], grammar_[ids[i]].notation);
    if (grammar_.pools[rule->pool].unordered) rng_.shuffle(hints);
  }
  return hints;
}

// Nothing if no value keeps the rule. Intervals know nothing of pools, so a search would only try
// thousands of values in vain, as for each row that would pick from an empty pool.
std::optional<Int> Chooser::pooled_hint(VarId id, const PoolRule& rule, Int hint) {
  constexpr int kTries = 48;
  const Notation& notation = grammar_[id].notation;
  const ValueSet set = allowed(id);
  const auto fits = [&](Int value) {
    ++work;
    return value != kFresh && set.contains(value) && accepts(id, value);
  };
  const auto member = [&](std::size_t place) {
    return value_of_key(record_.pools().member(rule.pool, place), notation);
  };
  if (set.empty() || fits(hint)) return hint;
  if (rule.picks() && !grammar_[id].tuple.empty()) return std::nullopt;
  const Int size = record_.pools().size(rule.pool);
  const bool is_new = rule.demand == PoolRule::Demand::kNew;
  const Int count = is_new ? set.size() : size;
  for (int i = 0; i < std::min<Int>(kTries, rule.picks() ? size : set.size()); ++i) {
    const std::optional<std::size_t> place = member_place(id, rule, i == 0);
    const Int value =
        place ? member(*place)
              : (i == 0 ? draw(id, set) : set.draw(Pick::kUniform, 0, rng_)).value_or(kFresh);
    if (fits(value)) return value;
  }
  // Few will do, so they are looked for in turn.
  const Int start = count == 0 ? 0 : rng_.between(0, count - 1);
  for (Int i = 0; i < std::min(count, size + 1); ++i) {
    const Int place = (start + i) % count;
    const Int value = is_new ? set.at(place) : member(static_cast<std::size_t>(place));
    if (fits(value)) return value;
  }
  const bool tried_all = rule.picks() || (is_new ? count <= size + 1 : size >= rule.most);
  return tried_all ? std::nullopt : std::optional(hint);
}

const Value* Chooser::pooled_text(VarId id, const PoolRule& rule, const Value* old, Value& spare) {
  const Notation& notation = grammar_[id].notation;
  const Interval letters = {0, Int{notation.alphabet.size()} - 1};
  if (old != nullptr) {
    std::string key;
    for (const Int item : old->items) key += letters.contains(item) ? notation.write(item) : "\n";
    const bool has_room = !rule.picks() && Int{record_.pools().size(rule.pool)} < rule.most;
    if (record_.pools().holds(rule.pool, key) ? rule.demand != PoolRule::Demand::kNew : has_room)
      return old;
  }
  const std::optional<std::size_t> place = member_place(id, rule, effort.strain == 0);
  if (!place) return nullptr;
  spare = {.number = 0};
  for (const char letter : record_.pools().member(rule.pool, *place)) {
    spare.items.push_back(notation.letter_of[static_cast<unsigned char>(letter)]);
  }
  return &spare;
}

}  // namespace gauntlet::gen
