#include "gen/sample/variety.h"

#include <array>

namespace gauntlet::gen {
namespace {

constexpr std::size_t kLongestTrail = 1 << 20;

// Within `reach` steps of the anchor, or of the member that is nearest to it.
Int in_window(const ValueSet& set, Int anchor, Int step, Int reach, Rng& rng) {
  const Interval bounds = set.bounds();
  const Interval steps = overlap({-reach, reach}, {ceil_divide(bounds.low - anchor, step),
                                                   floor_divide(bounds.high - anchor, step)});
  if (step > 1 && !is_empty(steps)) return anchor + step * rng.between(steps.low, steps.high);
  const Int centre = set.rank(set.nearest(anchor).value_or(bounds.low));
  const Interval ranks = overlap({centre - reach, centre + reach}, {0, set.size() - 1});
  return set.at(rng.between(ranks.low, ranks.high));
}

// A number of about `bits` bits at which digits, words or floating point turn over.
Int round_number(int bits, Rng& rng) {
  constexpr std::array<Int, 6> kFamous = {998'244'353,  1'000'000'007, Int{1} << 31,
                                          Int{1} << 32, Int{1} << 53,  Int{1} << 63};
  const Int any = rng.between(1, Int{1} << bits);
  Int ten = 1;
  while (ten <= any / 10) ten *= 10;
  const Int root = rng.between(1, Int{1} << (bits + 1) / 2);
  switch (rng.below(12)) {
    case 0:
    case 1:
    case 2:
      return Int{1} << bits;
    case 3:
    case 4:
      return ten;
    case 5:
      return any - any % ten;
    case 6:
    case 7:
      return any - any % std::min(ten, power(10, rng.between(1, 3)));
    case 8:
      return (ten * 10 - 1) / 9 * rng.between(1, 9);
    case 9:
      return root * root;
    case 10:
      return rng.one_in(2) ? root * (root + 1) / 2 : any >> bits / 2 << bits / 2;
    default:
      return kFamous[rng.below(kFamous.size())];
  }
}

Int near_round(Interval bounds, Rng& rng) {
  constexpr int kTries = 6;
  constexpr int kMostBits = 120;
  const int most =
      std::min(bit_length(std::max(magnitude(bounds.low), magnitude(bounds.high))), kMostBits);
  Int value = 0;
  for (int i = 0; i < kTries; ++i) {
    const bool large = rng.one_in(3);
    const auto bits = static_cast<int>(rng.between(large ? std::max(most - 3, 0) : 0, most));
    value = round_number(bits, rng);
    if (rng.one_in(2)) value += rng.one_in(2) ? 1 : -1;
    if (bounds.low < 0 && (bounds.high <= 0 || rng.one_in(2))) value = -value;
    if (bounds.contains(value)) break;
  }
  return value;
}

int class_of(char letter) {
  if (letter >= '0' && letter <= '9') return 1;
  if (letter >= 'A' && letter <= 'Z') return 2;
  return letter >= 'a' && letter <= 'z' ? 3 : 0;
}

bool are_alike(const Notation& a, const Notation& b) {
  return a.form == b.form && a.places == b.places && a.alphabet == b.alphabet && a.words == b.words;
}

}  // namespace

std::vector<Interval> classes_of(const Notation& notation, Interval range) {
  if (notation.is_number() && range.low < 0 && range.high > 0) {
    return {{range.low, -1}, {0, 0}, {1, range.high}};
  }
  if (notation.form != Notation::Form::kCharacter) return {range};
  const auto class_at = [&](Int place) {
    return class_of(notation.alphabet[static_cast<std::size_t>(place)]);
  };
  std::vector<Interval> parts;
  for (Int place = range.low; place <= range.high; ++place) {
    if (parts.empty() || class_at(place) != class_at(place - 1)) parts.push_back(point(place));
    parts.back().high = place;
  }
  return parts;
}

Int draw_in_class(Interval part, Rng& rng) {
  if (!rng.one_in(3)) return rng.between(part.low, part.high);
  return rng.one_in(2) ? part.low : part.high;
}

Variety::Variety(const Steering& steering, Rng& rng)
    : steering_(steering), rng_(rng), trails_(steering.varied ? steering.styles.size() : 0) {}

void Variety::add(VarId id, Int value) {
  if (trails_[id].size() < kLongestTrail) trails_[id].push_back(value);
}

VarId Variety::relative(VarId id, bool many) {
  VarId chosen = kNoVar;
  std::uint64_t seen = 0;
  for (VarId other = 0; other < steering_.grammar->size(); ++other) {
    const Variable& source = variable(other);
    if (trails_[other].size() <= (many ? 1U : 0U) || !source.is_free()) continue;
    if (are_alike(source.notation, variable(id).notation) && rng_.one_in(++seen)) chosen = other;
  }
  return chosen;
}

// The latest value belongs to the same row or sub-test, and so matters most.
Int Variety::earlier(VarId source) {
  return rng_.one_in(2) ? trails_[source].back() : rng_.pick(trails_[source]);
}

std::optional<Int> Variety::related(VarId id) {
  constexpr std::size_t kMostSummed = 64;
  const VarId source = relative(id, false);
  if (source == kNoVar) return std::nullopt;
  const Int x = earlier(source);
  const Int y = earlier(relative(id, false));
  const Int beside = rng_.one_in(3) ? rng_.between(-1, 1) : 0;
  const std::vector<Int>& known = clues().numbers;
  if (!known.empty() && variable(id).notation.form == Notation::Form::kInteger && rng_.one_in(5)) {
    const Int clue = rng_.pick(known);
    const std::array<Int, 5> ways = {clue, clue, x + clue, x - clue, x - x % clue};
    return saturated(ways[rng_.below(ways.size())]) + beside;
  }
  switch (rng_.below(variable(id).notation.is_number() ? 16 : 6)) {
    case 0:
    case 1:
    case 2:
      return x;
    case 3:
    case 4:
      return x + (rng_.one_in(2) ? 1 : -1);
    case 5:
      return x + rng_.between(-4, 4);
    case 6:
    case 7:
      return saturated(x + y) + beside;
    case 8:
    case 9:
      return saturated(rng_.one_in(2) ? x - y : magnitude(x - y)) + beside;
    case 10:
      return times(x, rng_.one_in(2) ? y : x) + beside;
    case 11:
      return times(x, rng_.between(2, 5)) + beside;
    case 12:
      return x / 2 + beside;
    case 13:
      return saturated((rng_.one_in(2) ? 0 : steering_.box.of[id].high) - x) + beside;
    case 14:
      return saturated(saturated(x + y) - earlier(source));
    default: {
      const std::vector<Int>& all = trails_[source];
      const std::size_t count = rng_.one_in(2) ? all.size() : 1 + rng_.below(all.size());
      Int sum = beside;
      for (std::size_t i = 0; i < std::min(count, kMostSummed); ++i) sum = saturated(sum + all[i]);
      return sum;
    }
  }
}

std::optional<Int> Variety::picked(VarId id, const ValueSet& set, Int room, Rng& rng) const {
  const Style& own = style(id);
  const Int reach = own.spread + room;
  switch (own.pick) {
    case Pick::kWindow:
      return set.nearest(in_window(set, own.anchor, own.step, reach, rng));
    case Pick::kEnds: {
      const Int end = rng.one_in(2) ? set.bounds().low : set.bounds().high;
      return set.nearest(in_window(set, end, 1, reach, rng));
    }
    case Pick::kRound:
      return set.nearest(near_round(set.bounds(), rng));
    case Pick::kFew: {
      Rng fixed(own.salt + rng.below(own.spread + 1));
      return set.draw(Pick::kUniform, 0, fixed);
    }
    case Pick::kClasses: {
      const std::vector<Interval> parts = classes_of(variable(id).notation, set.bounds());
      return set.nearest(draw_in_class(rng.pick(parts), rng));
    }
    default:
      return set.draw(own.pick, own.spread, rng);
  }
}

std::optional<Int> Variety::draw(VarId id, const ValueSet& set, Int room) {
  constexpr int kRelatedTries = 3;
  const Style& own = style(id);
  const auto happens = [&](int share) {
    return share > 0 && static_cast<int>(rng_.below(Style::kWhole)) < share;
  };
  if (is_point(set.bounds())) return set.nearest(set.bounds().low);
  if (happens(own.strays)) return set.draw(Pick::kMixed, 1, rng_);
  if (happens(own.related)) {
    for (int i = 0; i < kRelatedTries; ++i) {
      const std::optional<Int> value = related(id);
      if (value && set.contains(*value)) return value;
    }
  }
  Rng favourite(own.salt + id);
  const std::optional<Int> value = picked(id, set, room, happens(own.favoured) ? favourite : rng_);
  if (value && restless && rng_.one_in(4)) return set.nearest(*value + rng_.between(-1, 1));
  return value && crowding > 0 ? set.nearest(jostled(id, *value, set.bounds())) : value;
}

bool Variety::is_uniform(VarId id) const {
  const Style& own = style(id);
  return own.pick == Pick::kUniform && own.related + own.favoured + own.strays == 0 &&
         steering_.preferred.of.empty();
}

Int Variety::jostled(VarId id, Int value, Interval within) {
  if (crowding == 0 || !variable(id).distinct || is_empty(within)) return value;
  const Int centre = clamped(value, within);
  const Int reach = Int{1} << (crowding - 1);
  const Interval near = overlap(within, {centre - reach, centre + reach});
  return rng_.between(near.low, near.high);
}

}  // namespace gauntlet::gen
