#include "gen/sample/value_set.h"

#include <array>
#include <utility>

#include "gen/analysis/primes.h"

namespace gauntlet::gen {

void ValueSet::assign(std::vector<Interval> pieces) {
  std::erase_if(pieces, is_empty);
  bounds_ = pieces.empty() ? kNothing : Interval{pieces.front().low, pieces.back().high};
  pieces_ = pieces.size() > 1 ? std::move(pieces) : std::vector<Interval>();
  ranks_.assign(1, 0);
  for (const Interval piece : pieces_) ranks_.push_back(saturated(ranks_.back() + size_of(piece)));
}

void ValueSet::limit(Interval allowed) {
  bounds_ = overlap(bounds_, allowed);
  if (pieces_.empty()) return;
  for (Interval& piece : pieces_) piece = overlap(piece, allowed);
  assign(std::exchange(pieces_, {}));
}

void ValueSet::limit(std::vector<Interval> allowed) {
  std::ranges::sort(allowed, {}, &Interval::low);
  std::vector<Interval> common;
  for (const Interval own : pieces_.empty() ? std::vector<Interval>(1, bounds_) : pieces_) {
    for (const Interval other : allowed) {
      const Interval part = overlap(own, other);
      if (is_empty(part)) continue;
      if (!common.empty() && part.low <= common.back().high + 1) {
        common.back() = hull(common.back(), part);
      } else {
        common.push_back(part);
      }
    }
  }
  assign(std::move(common));
}

void ValueSet::list_primes() {
  prime_ = false;
  std::vector<Interval> points;
  for (const Int prime : primes_in(bounds_)) {
    if (contains(prime)) points.push_back(point(prime));
  }
  assign(std::move(points));
}

bool ValueSet::contains(Int value) const {
  if (!bounds_.contains(value) || (prime_ && !gen::is_prime(value))) return false;
  return pieces_.empty() ||
         std::ranges::lower_bound(pieces_, value, {}, &Interval::high)->contains(value);
}

Int ValueSet::at(Int rank) const {
  if (pieces_.empty()) return bounds_.low + rank;
  const auto piece = std::ranges::upper_bound(ranks_, rank) - ranks_.begin() - 1;
  return pieces_[piece].low + rank - ranks_[piece];
}

Int ValueSet::rank(Int member) const {
  if (pieces_.empty()) return member - bounds_.low;
  const auto piece = std::ranges::lower_bound(pieces_, member, {}, &Interval::high);
  return ranks_[piece - pieces_.begin()] + member - piece->low;
}

std::optional<Int> ValueSet::search(Int value) const {
  value = clamped(value, bounds_);
  if (!pieces_.empty()) {
    const auto above = std::ranges::lower_bound(pieces_, value, {}, &Interval::high);
    if (value < above->low) {
      const Int below = std::prev(above)->high;
      value = value - below <= above->low - value ? below : above->low;
    }
  }
  if (!prime_) return value;
  const Int start = rank(value);
  for (Int step = 0; start - step >= 0 || start + step < size(); ++step) {
    for (const Int place : {start - step, start + step + 1}) {
      if (place >= 0 && place < size() && gen::is_prime(at(place))) return at(place);
    }
  }
  return std::nullopt;
}

Int ValueSet::draw_rank(Pick pick, int spread, Rng& rng) const {
  const Int last = size() - 1;
  const auto zero = [&] { return rank(nearest(0).value_or(bounds_.low)); };
  switch (pick) {
    case Pick::kMin:
      return 0;
    case Pick::kMax:
      return last;
    case Pick::kSmall:
      return rng.between(std::max<Int>(zero() - spread, 0), std::min(zero() + spread, last));
    case Pick::kLarge:
      return rng.between(last - std::min(last, last / 100 + 1), last);
    case Pick::kExtremes: {
      const std::array<Int, 8> choices = {0, 0, last, last, 1, last - 1, zero(), last};
      return clamped(choices[rng.below(choices.size())], {0, last});
    }
    case Pick::kAnySize: {
      const Int reach = Int{1} << rng.below(bit_length(last) + 1);
      return rng.between(std::max<Int>(zero() - reach, 0), std::min(zero() + reach, last));
    }
    case Pick::kMixed: {
      constexpr Int kFew = 16;
      constexpr std::array kPicks = {Pick::kUniform, Pick::kUniform, Pick::kSmall, Pick::kExtremes,
                                     Pick::kAnySize};
      return draw_rank(last < kFew ? Pick::kUniform : kPicks[rng.below(kPicks.size())], spread,
                       rng);
    }
    default: {
      // So that [-1, 1..n] gives -1 often, a piece is first picked by its turn half the time.
      if (pieces_.empty() || rng.one_in(2)) return rng.between(0, last);
      const std::size_t piece = rng.below(pieces_.size());
      return rng.between(ranks_[piece], ranks_[piece + 1] - 1);
    }
  }
}

std::optional<Int> ValueSet::draw(Pick pick, int spread, Rng& rng) const {
  if (is_point(bounds_)) return nearest(bounds_.low);
  if (pick == Pick::kUniform && is_interval()) return rng.between(bounds_.low, bounds_.high);
  return nearest(at(draw_rank(pick, spread, rng)));
}

}  // namespace gauntlet::gen
