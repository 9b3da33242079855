#include "gen/shapes/array_killers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace gauntlet::gen::shapes {
namespace {

// The numbers of buckets that libstdc++ goes through as keys are inserted. It moves to the next
// when the keys outnumber the buckets. An integer is its own hash.
constexpr std::array<Int, 20> kBucketCounts = {
    1,     13,    29,    59,    127,    257,    541,    1109,    2357,    5087,
    10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153, 2938679, 5967347};

// Hashes wrap around at zero, so a run of keys must keep to one side of it.
Interval larger_side(Interval values) {
  if (values.low >= 0 || values.high < 0) return values;
  if (values.high + 1 >= -values.low) return {0, values.high};
  return {values.low, -1};
}

struct BucketPlan {
  Int buckets = kBucketCounts[1];
  Int fillers = 0;  // harmless keys that only make the table grow to `buckets`
  Int chain = 1;    // keys in the one bucket
  Int steps = 0;    // what they cost the victim
};

BucketPlan plan_buckets(Int size, Int room, bool distinct) {
  BucketPlan best;
  for (std::size_t i = 1; i < kBucketCounts.size(); ++i) {
    const Int fewest_keys = kBucketCounts[i - 1] + 1;
    if (fewest_keys > std::min(size, room)) break;
    BucketPlan plan{.buckets = kBucketCounts[i]};
    plan.chain = std::min({(room - 1) / plan.buckets + 1, plan.buckets, size});
    plan.fillers = std::max<Int>(0, fewest_keys - plan.chain);
    const Int early = fewest_keys - plan.fillers;  // inserted before the table has grown
    plan.steps = (plan.chain * plan.chain - early * early) / 2;
    if (distinct) {
      plan.fillers = fewest_keys;
      plan.chain = std::min(plan.chain, std::min(plan.buckets, size) - fewest_keys);
      plan.steps = plan.chain * plan.chain / 2;
    } else {
      plan.steps += (size - plan.fillers - plan.chain) * plan.chain / 2;
    }
    if (plan.steps > best.steps) best = plan;
  }
  return best;
}

}  // namespace

std::vector<Int> anti_unordered_map(const ArraySpec& spec, Rng& rng) {
  const Interval side = larger_side(spec.values);
  const BucketPlan plan = plan_buckets(spec.size, side.count(), spec.distinct);
  std::vector<Int> keys;
  Int offset = 0;
  const auto add_fillers = [&](Int total) {
    while (Int{keys.size()} < total && ++offset < side.count()) {
      if (offset % plan.buckets != 0) keys.push_back(side.low + offset);
    }
  };
  add_fillers(plan.fillers);
  for (Int i = 0; i < plan.chain; ++i) keys.push_back(side.low + i * plan.buckets);
  if (spec.distinct) add_fillers(spec.size);
  while (keys.size() < spec.size) {
    keys.push_back(side.low + rng.between(0, plan.chain - 1) * plan.buckets);
  }
  keys.resize(spec.size);
  return keys;
}

// A dict of 2^k slots holds between a third and two thirds as many keys. A key starts at the slot
// of its low bits and goes on to 5 * slot + 1 + (its remaining bits, five fewer each time).
std::vector<Int> anti_dict(const ArraySpec& spec, Rng& /*rng*/) {
  const Interval side = larger_side(spec.values);
  std::uint64_t slots = 8;
  while (Int{slots} * 4 <= side.count() && slots * 4 / 3 < spec.size) slots *= 2;
  if (Int{slots} * 2 > side.count()) return std::vector<Int>(spec.size, side.low);

  const std::uint64_t mask = slots - 1;
  const Int base = side.low >= 0 ? side.low : side.high + 1 - Int{slots} * 2;
  const Int target = base + slots;
  const std::size_t chain =
      std::clamp<std::size_t>(spec.size / 2, slots / 3 + 1, slots * 2 / 3 - 1);

  std::vector<Int> keys;
  std::vector<bool> taken(slots);
  auto perturb = static_cast<std::uint64_t>(target);
  std::uint64_t slot = perturb & mask;
  while (keys.size() < chain) {
    if (!taken[slot]) keys.push_back(base + ((slot - static_cast<std::uint64_t>(base)) & mask));
    taken[slot] = true;
    perturb >>= 5;
    slot = (slot * 5 + perturb + 1) & mask;
  }
  keys.resize(spec.size, target);
  return keys;
}

// Follows the sort, deciding each value only when it is looked at as a pivot. With the two smallest
// values first and in the middle, a partition makes one swap and sheds two values.
std::vector<Int> anti_median_of_three(const std::vector<Int>& sorted) {
  const std::size_t size = sorted.size();
  std::vector<std::size_t> origin(size);
  std::iota(origin.begin(), origin.end(), 0);
  for (std::size_t left = 0; left + 2 < size; left += 2) {
    std::swap(origin[left + 1], origin[(left + size - 1) / 2]);
  }
  std::vector<Int> values(size);
  for (std::size_t rank = 0; rank < size; ++rank) values[origin[rank]] = sorted[rank];
  return values;
}

// Runs the sort backwards: each partition swapped the largest value from the middle to the end.
std::vector<Int> anti_middle_pivot(std::vector<Int> sorted) {
  for (std::size_t last = 2; last < sorted.size(); ++last)
    std::swap(sorted[last], sorted[last / 2]);
  return sorted;
}

}  // namespace gauntlet::gen::shapes
