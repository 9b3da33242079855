#include "judge/hunt/ceiling.h"

#include <algorithm>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// A reference that hangs on an input this small has a fault; that says nothing about size.
constexpr Bulk kAlwaysAllowed{6, 2};

}  // namespace

std::uint64_t longest_number(std::string_view text) {
  std::uint64_t longest = 0;
  std::uint64_t run = 0;
  for (const char c : text) {
    run = is_digit(c) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

void Ceiling::solved(Bulk bulk) {
  most_solved_.values = std::max(most_solved_.values, bulk.values);
  most_solved_.digits = std::max(most_solved_.digits, bulk.digits);
}

void Ceiling::timed_out(Bulk bulk) {
  // The limit lies a little lower, because the next smaller inputs would take nearly as long.
  const std::uint64_t values = bulk.values - bulk.values / 4;
  const bool by_length = bulk.values > most_solved_.values && bulk.digits <= most_solved_.digits;
  limits_.push_back({values, by_length ? 0 : bulk.digits});
}

bool Ceiling::allows(Bulk bulk) const {
  if (bulk.values <= kAlwaysAllowed.values && bulk.digits <= kAlwaysAllowed.digits) return true;
  return std::ranges::none_of(limits_, [&](const Bulk& limit) {
    return bulk.values >= limit.values && bulk.digits >= limit.digits;
  });
}

}  // namespace gauntlet::judge
