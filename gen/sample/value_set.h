#pragma once

#include <optional>
#include <vector>

#include "gen/expression/interval.h"
#include "gen/sample/steering.h"

namespace gauntlet::gen {

// The integers in some intervals, or only the primes among them. Sizes and ranks count all
// integers.
class ValueSet {
 public:
  explicit ValueSet(Interval bounds, bool prime = false) : bounds_(bounds), prime_(prime) {}

  void limit(Interval allowed);
  void limit(std::vector<Interval> allowed);  // to their union
  // Lists the primes one by one, so that ranks count only them.
  void list_primes();

  bool empty() const { return is_empty(bounds_); }
  Interval bounds() const { return bounds_; }
  bool is_prime() const { return prime_; }
  bool is_interval() const { return pieces_.empty() && !prime_; }
  bool contains(Int value) const;
  Int size() const { return pieces_.empty() ? size_of(bounds_) : ranks_.back(); }
  Int at(Int rank) const;
  Int rank(Int member) const;

  // These need a set that is not empty, and find nothing only if it holds no prime.
  std::optional<Int> nearest(Int value) const {
    return is_interval() ? clamped(value, bounds_) : search(value);
  }
  std::optional<Int> draw(Pick pick, int spread, Rng& rng) const;

 private:
  void assign(std::vector<Interval> pieces);
  std::optional<Int> search(Int value) const;
  Int draw_rank(Pick pick, int spread, Rng& rng) const;

  Interval bounds_;
  bool prime_;
  std::vector<Interval> pieces_;  // sorted and apart; none if the bounds say all
  std::vector<Int> ranks_;        // of each piece's first value, and the size
};

}  // namespace gauntlet::gen
