// What programs compare is mostly a value of the input, or moves in step with one: a sum, a
// difference, a product, a hash. So one knob is turned by some amount, and the secant through the
// gaps before and after says how far to turn it next. That solves a straight line at once and a
// smooth curve in a few steps; a line that wraps around a modulus needs its slope's inverse.

#include "gen/search/aim.h"

#include <algorithm>
#include <utility>

#include "gen/edit/editor.h"
#include "gen/sample/steering.h"

namespace gauntlet::gen {
namespace {

constexpr int kMostSecants = 10;
constexpr Int kLongestAimed = 5000;  // rows
constexpr std::size_t kFewSites = 8;

// Changes a tree by an amount.
using Knob = std::function<void(Row& tree, Int amount)>;

Int remainder_of(Int value, Int modulus) { return value - floor_divide(value, modulus) * modulus; }

// The x in 0 .. modulus-1 for which slope * x leaves the same remainder as `wanted`.
std::optional<Int> divide_modulo(Int wanted, Int slope, Int modulus) {
  Int a = remainder_of(slope, modulus);
  Int b = modulus;
  Int x = 1;
  for (Int y = 0; b != 0;) {
    x = std::exchange(y, x - a / b * y);
    a = std::exchange(b, a % b);
  }
  if (wanted % a != 0) return std::nullopt;
  return remainder_of(x * remainder_of(wanted / a, modulus), modulus / a);
}

class Aimer {
 public:
  Aimer(const InputSpace& space, const Input& input, Sides start, const MeasureSides& measure,
        Rng& rng)
      : space_(space),
        editor_(space.editor()),
        input_(input),
        start_(start),
        measure_(measure),
        rng_(rng),
        tree_(input.tree()),
        sites_(editor_.sites(tree_)) {}

  std::optional<Input> run(const std::vector<Int>& moduli) {
    if (rng_.one_in(2) && swap_sides()) return best_;
    const std::size_t dimensions = editor_.dimensions(tree_).size();
    if (dimensions > 0 && (sites_.empty() || rng_.one_in(3))) {
      solve(length_knob(rng_.below(dimensions)));
      if (least_ > 0) come_back();
    } else if (!sites_.empty()) {
      const Knob knob = rng_.one_in(4) ? spreading_knob() : value_knob(telling_site());
      if (!rng_.one_in(3) || !solve_modulo(knob, moduli)) solve(knob);
    }
    return best_;
  }

 private:
  std::optional<Sides> turn(const Knob& knob, Int amount) {
    Row tree = input_.tree();
    knob(tree, amount);
    const std::optional<Input> next = space_.repair(tree);
    if (!next || next->text() == input_.text()) return start_;
    const std::optional<Sides> sides = measure_(*next);
    if (sides && magnitude(sides->gap()) < least_) {
      least_ = magnitude(sides->gap());
      best_ = next;
    }
    if (sides && (sides->gap() < 0) != (start_.gap() < 0) &&
        (!past_ || magnitude(sides->gap()) < magnitude(past_->second.gap()))) {
      past_.emplace(*next, *sides);
    }
    return sides;
  }

  // A length moves the sides in coarse steps, so values do the rest. They have room to go back even
  // if they are at their bounds.
  void come_back() {
    if (!past_) return;
    Aimer back(space_, past_->first, past_->second, measure_, rng_);
    if (!back.sites_.empty()) back.solve(back.spreading_knob());
    if (back.least_ < least_) best_ = back.best_;
  }

  // How the program sees a number or a letter, as the tree holds it.
  std::optional<Int> held_as(VarId id, Int seen) const {
    const Notation& notation = editor_.grammar()[id].notation;
    if (notation.form != Notation::Form::kCharacter) return seen;
    if (seen < 0 || seen > UINT8_MAX) return std::nullopt;
    const std::int8_t letter = notation.letter_of[static_cast<std::size_t>(seen)];
    return letter < 0 ? std::nullopt : std::optional<Int>(letter);
  }

  // A value of the input that is one of the sides becomes the other.
  bool swap_sides() {
    std::vector<std::pair<std::size_t, Int>> changes;
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      const std::optional<Int> left = held_as(sites_[i].variable, start_.left);
      const std::optional<Int> right = held_as(sites_[i].variable, start_.right);
      if (!left || !right) continue;
      if (*sites_[i].value == *left) changes.emplace_back(i, *right - *left);
      if (*sites_[i].value == *right) changes.emplace_back(i, *left - *right);
    }
    if (changes.empty()) return false;
    const auto [site, amount] = rng_.pick(changes);
    turn(value_knob(site), amount);
    return true;
  }

  // Among many, it is found by halving: does a nudge to these change the sides?
  std::size_t telling_site() {
    std::size_t begin = 0;
    std::size_t end = sites_.size();
    if (end <= kFewSites || rng_.one_in(2)) return rng_.below(end);
    const Box& bounds = space_.steering().box;
    while (end - begin > 1 && least_ > 0) {
      const std::size_t middle = (begin + end) / 2;
      const bool first = rng_.one_in(2);  // Either may tell, and one may be at its bound.
      const Knob nudge = [&](Row& tree, Int) {
        const std::vector<Editor::Site> sites = editor_.sites(tree);
        for (std::size_t i = first ? begin : middle; i < (first ? middle : end); ++i) {
          const Int step = 1 + i % 3;
          const bool has_room = *sites[i].value + step <= bounds.of[sites[i].variable].high;
          *sites[i].value += has_room ? step : -step;
        }
      };
      const bool tells = turn(nudge, 0) != start_;
      (tells == first ? end : begin) = middle;
    }
    return begin;
  }

  Knob value_knob(std::size_t site) const {
    return [this, site](Row& tree, Int amount) {
      Int& value = *editor_.sites(tree)[site].value;
      value = saturated(value + amount);
    };
  }

  // The values of one variable take the amount in turn, each as much as its bounds allow.
  Knob spreading_knob() {
    const VarId id = rng_.pick(sites_).variable;
    return [this, id](Row& tree, Int amount) {
      for (const auto [value, variable] : editor_.sites(tree)) {
        if (variable != id) continue;
        const Int moved = clamped(saturated(*value + amount), space_.steering().box.of[id]);
        amount -= moved - std::exchange(*value, moved);
      }
    };
  }

  // Rows come or go at the front or at the back; new ones are copies.
  Knob length_knob(std::size_t which) {
    const bool at_front = rng_.one_in(2);
    return [this, which, at_front](Row& tree, Int amount) {
      const Editor::Dimension dimension = editor_.dimensions(tree)[which];
      const Int old = dimension.count;
      const Int wanted = clamped(old + amount, space_.steering().box.of[dimension.size]);
      Sources sources(static_cast<std::size_t>(clamped(wanted, {0, kLongestAimed})), kNew);
      const Int shift = at_front ? Int{sources.size()} - old : 0;
      for (std::size_t i = 0; i < sources.size() && old > 0; ++i) {
        sources[i] = static_cast<std::size_t>(std::max<Int>(Int{i} - shift, 0) % old);
      }
      editor_.rearrange(dimension, sources, {});
    };
  }

  void solve(const Knob& knob) {
    Int last = 0;
    Int last_gap = start_.gap();
    Int amount = rng_.one_in(2) ? last_gap : 1;
    if (rng_.one_in(2)) amount = -amount;
    for (int i = 0; i < kMostSecants && least_ > 0 && amount != last; ++i) {
      const std::optional<Sides> sides = turn(knob, amount);
      if (!sides || sides->gap() == last_gap) {
        if (i > 0) return;
        amount = -amount;  // it may have met a bound
        continue;
      }
      const Int gap = sides->gap();
      Int step = times(gap, amount - last) / (last_gap - gap);
      if (step == 0) step = ((gap > 0) == (last_gap > gap)) == (amount > last) ? 1 : -1;
      if (i > 0 && amount + step == last) return;  // it lies between two whole amounts
      last = std::exchange(amount, saturated(amount + step));
      last_gap = gap;
    }
  }

  // False if the sides cannot be remainders.
  bool solve_modulo(const Knob& knob, std::vector<Int> moduli) {
    const Int larger = std::max(magnitude(start_.left), magnitude(start_.right));
    std::erase_if(moduli, [&](Int modulus) { return modulus <= larger || modulus > INT64_MAX; });
    if (moduli.empty()) return false;
    const Int modulus = rng_.one_in(2) ? std::ranges::min(moduli) : rng_.pick(moduli);
    const std::optional<Sides> next = turn(knob, 1);
    if (!next || *next == start_) return false;
    const auto amount = divide_modulo(-start_.gap(), next->gap() - start_.gap(), modulus);
    if (amount && least_ > 0) turn(knob, *amount);
    if (amount && least_ > 0) turn(knob, *amount - modulus);
    return true;
  }

  const InputSpace& space_;
  const Editor& editor_;
  const Input& input_;
  const Sides start_;
  const MeasureSides& measure_;
  Rng& rng_;
  Row tree_;
  const std::vector<Editor::Site> sites_;
  std::optional<Input> best_;
  Int least_ = kInfinity;                        // its gap
  std::optional<std::pair<Input, Sides>> past_;  // the closest whose gap has the other sign
};

}  // namespace

std::optional<Input> aim(const InputSpace& space, const Input& input, Sides start,
                         const std::vector<Int>& moduli, const MeasureSides& measure, Rng& rng) {
  return Aimer(space, input, start, measure, rng).run(moduli);
}

}  // namespace gauntlet::gen
