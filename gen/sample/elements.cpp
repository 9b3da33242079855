#include <array>
#include <utility>

#include <fmt/core.h>

#include "gen/sample/chooser.h"
#include "gen/sample/patterns.h"
#include "gen/sets/int_set.h"
#include "gen/shapes/arrays.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kBlock = 1024;

// The outermost of the extents that count a compound's elements.
VarId first_extent(const Grammar& grammar, const Block& block, VarId element) {
  return grammar[element].loops[block.depth];
}

// Uniform values, two from each random word where the range is narrow enough.
void draw_uniform(Interval range, std::span<Int> block, Rng& shared) {
  Rng rng = shared;
  const Int size = size_of(range);
  if (size <= UINT32_MAX) {
    const auto count = static_cast<std::uint32_t>(size);
    const std::uint32_t biased = -count % count;
    for (std::size_t i = 0; i < block.size();) {
      const std::uint64_t word = rng.next();
      for (const std::uint64_t half : {word >> 32, word & UINT32_MAX}) {
        if (i == block.size()) break;
        const std::uint64_t product = half * count;
        block[i] = range.low + (product >> 32);
        i += static_cast<std::uint32_t>(product) >= biased ? 1 : 0;
      }
    }
  } else if (size <= UINT64_MAX) {
    for (Int& value : block) value = range.low + rng.below(static_cast<std::uint64_t>(size));
  } else {
    for (Int& value : block) value = rng.between(range.low, range.high);
  }
  shared = rng;
}

}  // namespace

ValueSet Chooser::allowed_elements(VarId id) const {
  constexpr Int kFinite = kInfinity / 4;
  if (!grammar_[id].uneven) return allowed(id);
  return ValueSet(overlap(steering_.box.of[id], {-kFinite, kFinite}), grammar_[id].prime);
}

void Chooser::check_held(VarId id, Int count) const {
  if (count <= kMostHeldValues) return;
  throw UserError(grammar_[id].at,
                  fmt::format("{} would have {} values; one that is shaped, sorted, distinct or a "
                              "graph is limited to {}",
                              grammar_[id].name, count, kMostHeldValues));
}

std::vector<Int> Chooser::varied_hints(VarId id, std::size_t count, const ValueSet& set,
                                       bool distinct) {
  std::vector<Int> items = patterned(shape(id), variety_, id, count, set, distinct);
  if (!distinct || set.size() < Int{count}) return items;
  for (Int& item : items) item = set.rank(set.nearest(item).value_or(set.bounds().low));
  shapes::separate(items, {0, set.size() - 1});
  for (Int& item : items) item = set.at(item);
  return items;
}

std::vector<Int> Chooser::shaped(VarId id, Int count, const ValueSet& all, bool distinct) {
  check_held(id, count);
  ValueSet set = steering_.varied ? preferred(id, all) : all;
  if (distinct && set.size() < count) set = all;
  const auto size = static_cast<std::size_t>(count);
  const auto table = shapes::array_shapes();
  const auto* found = shapes::find_shape(table, shape(id));
  if (steering_.varied && is_styled() && found == nullptr && !set.empty() &&
      (distinct || !shape(id).empty())) {
    return varied_hints(id, size, set, distinct);
  }
  if ((found == nullptr && !distinct) || set.empty() || size == 0) {
    return std::vector<Int>(size, kFresh);
  }
  // Shapes see true values where they can, as killers aim at particular ones.
  const Int shift = set.is_interval() ? set.bounds().low : 0;
  Interval values = {shift, shift + set.size() - 1};
  const Pick how = fill_ == Fill::kSimplest ? Pick::kMin : pick(id);
  if (distinct && how != Pick::kUniform) {
    const Int room =
        count + (how == Pick::kMin || how == Pick::kMax ? 0 : steering_.styles[id].spread);
    if (how == Pick::kMin || how == Pick::kSmall)
      values = overlap(values, at_most(shift + room - 1));
    if (how == Pick::kMax || how == Pick::kLarge) {
      values = overlap(values, at_least(values.high - room + 1));
    }
  }
  std::vector<Int> items = (found != nullptr ? *found : table[0])
                               .make({size, values, distinct && count <= size_of(values)}, rng_);
  if (!set.is_interval()) {
    for (Int& item : items) item = set.at(item);
  }
  return items;
}

void Chooser::set_position(VarId id, Int place) {
  const VarId index = grammar_[id].index;
  if (index != kNoVar) record_.set(index, grammar_[index].start + place);
}

bool Chooser::stream_plain(VarId id, Int count, Sink& sink) {
  const ValueSet set = allowed(id);
  if (set.empty()) return dead_end({id});
  const bool uniform = set.is_interval() && pick(id) == Pick::kUniform && fill_ == Fill::kRandom &&
                       (!steering_.varied || variety_.is_uniform(id));
  std::array<Int, kBlock> buffer;
  work += static_cast<std::uint64_t>(count);
  for (; count > 0; count -= kBlock) {
    const std::span<Int> block(buffer.data(),
                               static_cast<std::size_t>(std::min<Int>(count, kBlock)));
    if (uniform) {
      draw_uniform(set.bounds(), block, rng_);
      for (std::size_t i = 0; steering_.varied && i < block.size(); ++i) variety_.add(id, block[i]);
    } else {
      for (Int& item : block) {
        const std::optional<Int> value = draw(id, set);
        if (!value) return dead_end({id});
        item = *value;
        if (steering_.varied) variety_.add(id, item);
      }
    }
    sink.items(block);
  }
  return true;
}

std::optional<ValueSet> Chooser::even_set(VarId id) const {
  const Variable& variable = grammar_[id];
  if (!variable.is_even() || variable.pool || !variable.guides.empty()) return std::nullopt;
  ValueSet set = allowed(id);
  return set.empty() ? std::nullopt : std::optional(std::move(set));
}

std::optional<Int> Chooser::settle_element(VarId id, const std::optional<ValueSet>& even,
                                           Int hint) {
  if (!even ||
      std::ranges::any_of(grammar_[id].pins, [&](const Pin& pin) { return is_due(id, pin); }))
    return settle(id, hint, false);
  ++work;
  const std::optional<Int> value = hint == kFresh ? draw(id, *even) : even->nearest(hint);
  if (!value) dead_end({id});
  return value;
}

bool Chooser::stream(VarId id, Int count, Sink& sink) {
  record_.forget(id);
  if (steering_.varied) variety_.begin(id);
  if (count == 0) return true;
  if (grammar_[id].is_plain()) return stream_plain(id, count, sink);
  if (grammar_[id].remembered) check_held(id, count);
  const Shares shares = begin_shares(first_extent(grammar_, *block_, id), count, true);
  const std::optional<ValueSet> even = even_set(id);
  Int place = 0;
  for (; place < count; ++place) {
    set_position(id, place);
    allot(shares, place);
    const std::optional<Int> value = settle_element(id, even, kFresh);
    if (!value) break;
    take(id, *value);
    if (steering_.varied) variety_.add(id, *value);
    sink.items({&*value, 1});
  }
  end_shares(shares);
  return place == count;
}

// The first hint that will do, brought to the front; else some value that is still free.
std::optional<Int> Chooser::settle_distinct(VarId id, std::span<Int> hints, IntSet& used) {
  constexpr int kTries = 24;
  const ValueSet set = allowed(id);
  const auto fits = [&](Int value) {
    ++work;
    return set.contains(value) && !used.contains(value) && accepts(id, value);
  };
  for (int i = 0; i < kTries; ++i) {
    Int& hint = hints[i == 0 ? 0 : rng_.below(hints.size())];
    if (fits(hint)) return std::exchange(hint, hints[0]);
  }
  const std::optional<Int> near = settle(id, hints[0], false);
  if (!near) return std::nullopt;
  const Int reach = 4 * (record_[grammar_[id].length] + kTries);
  const Interval range = overlap(set.bounds(), {*near - reach, *near + reach});
  for (Int step = 0; range.contains(*near - step) || range.contains(*near + step); ++step) {
    if (fits(*near - step)) return *near - step;
    if (fits(*near + step)) return *near + step;
    if (const Int any = set.at(rng_.between(0, set.size() - 1)); fits(any)) return any;
  }
  dead_end({id, nullptr, "has too few different values to be distinct"});
  return std::nullopt;
}

bool Chooser::resolve(std::span<const VarId> columns, std::vector<Int>& items, IntSet* used) {
  if (items.empty()) return true;
  const std::size_t width = columns.size();
  if (std::ranges::all_of(columns, [&](VarId id) { return grammar_[id].is_plain(); })) {
    work += items.size();
    for (std::size_t column = 0; column < width; ++column) {
      const ValueSet set = allowed(columns[column]);
      if (set.empty()) return dead_end({columns[column]});
      for (std::size_t i = column; i < items.size(); i += width) {
        const std::optional<Int> value =
            items[i] == kFresh ? draw(columns[column], set) : set.nearest(items[i]);
        if (!value) return dead_end({columns[column]});
        items[i] = *value;
      }
    }
    return true;
  }
  record_.save();
  for (const VarId id : columns) record_.forget(id);
  const Shares shares =
      begin_shares(first_extent(grammar_, *block_, columns[0]), items.size() / width, true);
  const std::optional<ValueSet> even = width == 1 ? even_set(columns[0]) : std::nullopt;
  std::size_t i = 0;
  for (; i < items.size(); ++i) {
    const VarId id = columns[i % width];
    set_position(id, i / width);
    if (i % width == 0) allot(shares, i / width);
    const std::optional<Int> value = used != nullptr
                                         ? settle_distinct(id, std::span(items).subspan(i), *used)
                                         : settle_element(id, even, items[i]);
    if (!value) break;
    if (used != nullptr) used->insert(*value);
    take(id, items[i] = *value);
  }
  end_shares(shares);
  record_.restore();
  return i == items.size();
}

bool Chooser::keep(std::span<const VarId> columns, std::span<const Int> items) {
  if (steering_.varied) {
    for (const VarId id : columns) variety_.begin(id);
    for (std::size_t i = 0; i < items.size(); ++i)
      variety_.add(columns[i % columns.size()], items[i]);
  }
  if (std::ranges::all_of(columns, [&](VarId id) { return grammar_[id].is_plain(); })) return true;
  for (const VarId id : columns) record_.forget(id);
  if (columns.size() == 1 && even_set(columns[0])) {
    for (const Int item : items) record_.keep(columns[0], item);
    return true;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const VarId id = columns[i % columns.size()];
    set_position(id, i / columns.size());
    if (!record_.in_domain(id, items[i])) return dead_end({id});
    if (const Expr* failed = record_.propose(id, items[i])) return dead_end({.condition = failed});
    take(id, items[i]);
  }
  return true;
}

}  // namespace gauntlet::gen
