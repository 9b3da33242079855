#include "gen/sets/int_set.h"

#include <utility>

namespace gauntlet::gen {

IntSet::IntSet(Interval range, Int expected) : low_(range.low) {
  constexpr Int kMostBits = Int{1} << 30;
  constexpr Int kBitsForEach = 256;
  constexpr std::size_t kFirstSlots = 16;
  if (size_of(range) <= std::min(kMostBits, times(expected + 1, kBitsForEach))) {
    bits_.resize(static_cast<std::size_t>(size_of(range)));
  } else {
    slots_.resize(kFirstSlots);
  }
}

std::size_t IntSet::slot_of(Int offset) const {
  const std::uint64_t high = Rng(static_cast<std::uint64_t>(offset >> 64)).next();
  std::size_t slot = Rng(static_cast<std::uint64_t>(offset) ^ high).next() & (slots_.size() - 1);
  while (slots_[slot] != 0 && slots_[slot] != offset + 1) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

bool IntSet::contains(Int value) const {
  const Int offset = value - low_;
  return slots_.empty() ? bits_[static_cast<std::size_t>(offset)] : slots_[slot_of(offset)] != 0;
}

bool IntSet::insert(Int value) {
  const Int offset = value - low_;
  if (slots_.empty()) {
    if (contains(value)) return false;
    bits_[static_cast<std::size_t>(offset)] = true;
    return true;
  }
  if (std::exchange(slots_[slot_of(offset)], offset + 1) != 0) return false;
  if (++count_ * 3 > slots_.size() * 2) {
    for (const Int held : std::exchange(slots_, std::vector<Int>(2 * slots_.size()))) {
      if (held != 0) slots_[slot_of(held - 1)] = held;
    }
  }
  return true;
}

}  // namespace gauntlet::gen
