#include "gen/sample/patterns.h"

#include <array>

namespace gauntlet::gen {
namespace {

using Items = std::vector<Int>;

// Each function starts from independent draws in `items`, of which there is at least one.
struct Canvas {
  Variety& variety;
  VarId id;
  Interval range;
  Items items;

  Rng& rng() const { return variety.rng(); }
  Int count() const { return items.size(); }
  Int& anywhere() { return items[rng().below(items.size())]; }

  template <typename Rule>
  void fill(const Rule& rule) {
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = rule(Int{i});
  }
  // The value `part` out of `whole` of the way through the range.
  Int along(Int part, Int whole) const {
    whole = std::max<Int>(whole, 1);
    const Int span = range.high - range.low;
    return range.low + span / whole * part + span % whole * part / whole;
  }
};

// What is almost regular is the hardest to tell from what is.
void blemish(Canvas& c) {
  while (c.rng().one_in(3)) {
    Int& item = c.anywhere();
    if (c.rng().one_in(3)) {
      std::swap(item, c.anywhere());
    } else {
      item = c.rng().one_in(2) ? Int{c.anywhere()} : item + c.rng().between(-1, 1);
    }
  }
}

void ascending(Canvas& c) {
  std::ranges::sort(c.items);
  blemish(c);
}

void descending(Canvas& c) {
  ascending(c);
  std::ranges::reverse(c.items);
}

void mirrored(Canvas& c) {
  std::copy_n(c.items.begin(), c.items.size() / 2, c.items.rbegin());
  blemish(c);
}

void repeating(Canvas& c) {
  const std::size_t period = 1 + c.rng().below(4);
  for (std::size_t i = period; i < c.items.size(); ++i) c.items[i] = c.items[i - period];
  blemish(c);
}

void runs(Canvas& c) {
  const std::uint64_t usual = 2 + c.rng().below(std::max<std::size_t>(c.items.size() / 2, 1));
  for (std::size_t i = 1; i < c.items.size(); ++i) {
    if (!c.rng().one_in(usual)) c.items[i] = c.items[i - 1];
  }
}

void walk(Canvas& c) {
  const Int least = c.rng().between(-2, 1);
  const Int most = c.rng().between(std::max<Int>(least, -1), 2);
  for (std::size_t i = 1; i < c.items.size(); ++i) {
    c.items[i] = clamped(c.items[i - 1] + c.rng().between(least, most), c.range);
  }
}

// One value, often the least or the greatest, in about half of the places and no other.
void majority(Canvas& c) {
  const std::array<Int, 3> choices = {c.items[0], std::ranges::min(c.items),
                                      std::ranges::max(c.items)};
  const Int common = choices[c.rng().below(choices.size())];
  const Int share = c.count() / 2 + c.rng().between(-1, 2);
  const Int other = common < c.range.high ? common + 1 : common - 1;
  for (std::size_t i = 0; i < c.items.size(); ++i) {
    c.items[i] = Int{i} < share ? common : c.items[i] == common ? other : c.items[i];
  }
  c.rng().shuffle(c.items);
}

void pairs(Canvas& c) {
  for (std::size_t i = 1; i < c.items.size(); i += 2) c.items[i] = c.items[i - 1];
  c.rng().shuffle(c.items);
  blemish(c);
}

void one_apart(Canvas& c) {
  const std::array<Int*, 3> places = {&c.items.front(), &c.items.back(), &c.anywhere()};
  Int& odd = *places[c.rng().below(places.size())];
  const Int apart = c.rng().one_in(2) ? odd : c.rng().one_in(2) ? c.range.low : c.range.high;
  if (c.rng().one_in(2)) std::ranges::fill(c.items, Int{c.anywhere()});
  odd = apart;
}

void stretches(Canvas& c) {
  std::vector<Interval> parts = classes_of(c.variety.variable(c.id).notation, c.range);
  if (parts.size() == 1) parts = {point(c.anywhere()), point(c.anywhere()), point(c.anywhere())};
  c.rng().shuffle(parts);
  if (c.rng().one_in(2)) parts.resize(2);
  std::vector<Int> cuts = {1, c.count() - 1};
  if (!c.rng().one_in(2)) {
    cuts.resize(1 + c.rng().below(3));
    for (Int& cut : cuts) cut = c.rng().between(1, c.count());
  }
  c.fill([&](Int i) {
    const auto passed = std::ranges::count_if(cuts, [&](Int cut) { return cut <= i; });
    return draw_in_class(parts[passed % parts.size()], c.rng());
  });
}

void echo(Canvas& c) {
  // Each of many short rows may echo one long column, so only its end is looked at.
  constexpr std::size_t kMostSpare = 200;
  const VarId source = c.variety.relative(c.id, true);
  if (source == kNoVar) return;
  const Items& trail = c.variety.trail(source);
  Items copy(trail.end() - std::min(trail.size(), c.items.size() + kMostSpare), trail.end());
  const Int shift = c.rng().one_in(2) ? c.rng().between(-2, 2) : c.items[0] - copy[0];
  switch (c.rng().below(9)) {
    case 0:
    case 1:
      c.rng().shuffle(copy);
      break;
    case 2:
      std::ranges::reverse(copy);
      break;
    case 3:
      std::rotate(copy.begin(), copy.begin() + c.rng().below(copy.size()), copy.end());
      break;
    case 4:
    case 5:
      for (Int& item : copy) {
        const Int past = saturated(item + shift) - c.range.low;
        item = c.range.low + past - floor_divide(past, size_of(c.range)) * size_of(c.range);
      }
      break;
    case 6:
      // Those that are left stand in their old order.
      while (copy.size() > c.items.size()) copy.erase(copy.begin() + c.rng().below(copy.size()));
      break;
    default:
      break;
  }
  const std::size_t common = std::min(copy.size(), c.items.size());
  const auto start = [&](Items& items) {
    return items.begin() + (c.rng().one_in(2) ? 0 : c.rng().below(items.size() - common + 1));
  };
  const auto from = start(copy);
  std::copy_n(from, common, start(c.items));
  blemish(c);
}

void spelled(Canvas& c) {
  const std::vector<Items> words = spellable(c.variety.clues(), c.variety.variable(c.id).notation);
  const bool gaps = c.rng().one_in(2);
  for (std::size_t at = 0; at < c.items.size() && !words.empty();) {
    if (gaps) at += c.rng().below(3);
    for (const Int letter : c.rng().pick(words)) {
      if (at < c.items.size()) c.items[at++] = letter;
    }
  }
  blemish(c);
}

void rising(Canvas& c) {
  c.fill([&](Int i) { return c.along(i, c.count() - 1); });
}

void falling(Canvas& c) {
  c.fill([&](Int i) { return c.along(c.count() - 1 - i, c.count() - 1); });
}

void inward(Canvas& c) {
  c.fill([&](Int i) { return c.along(i, 2 * c.count()); });
}

void inward_down(Canvas& c) {
  c.fill([&](Int i) { return c.along(2 * c.count() - i, 2 * c.count()); });
}

void counting(Canvas& c) {
  const Int start = magnitude(c.variety.style(c.id).anchor);
  c.fill([&](Int i) { return c.range.low + (i + start) % size_of(c.range); });
}

void counting_down(Canvas& c) {
  c.fill([&](Int i) { return c.range.high - i % size_of(c.range); });
}

void parabola(Canvas& c) {
  const Int last = c.count() - 1;
  c.fill([&](Int i) { return c.along((2 * i - last) * (2 * i - last), last * last); });
}

void alternating(Canvas& c) {
  c.fill([&](Int i) { return i % 2 == 0 ? c.range.low : c.range.high; });
}

void low_then_high(Canvas& c) {
  c.fill([&](Int i) { return i < c.count() / 2 ? c.range.low : c.range.high; });
}

void first_low(Canvas& c) {
  c.fill([&](Int i) { return i == 0 ? c.range.low : c.range.high; });
}

void first_high(Canvas& c) {
  c.fill([&](Int i) { return i == 0 ? c.range.high : c.range.low; });
}

void chain_then_ends(Canvas& c) {
  const Int half = c.count() / 2;
  c.fill([&](Int i) { return c.range.low + (i < half ? i : i % 2 * (half - 1)); });
}

struct Pattern {
  std::string_view name;
  void (*draw)(Canvas&);
  int weight = 1;
};

constexpr auto kPatterns = std::to_array<Pattern>({
    {"ascending", ascending, 4},
    {"descending", descending, 3},
    {"mirrored", mirrored, 2},
    {"repeating", repeating, 3},
    {"runs", runs, 4},
    {"walk", walk, 4},
    {"majority", majority, 4},
    {"pairs", pairs, 2},
    {"one_apart", one_apart, 3},
    {pattern::kStretches, stretches, 3},
    {pattern::kEcho, echo, 0},
    {pattern::kSpelled, spelled, 0},
    {pattern::kRising, rising},
    {pattern::kFalling, falling},
    {pattern::kCounting, counting},
    {pattern::kCountingDown, counting_down},
    {pattern::kParabola, parabola, 0},
    {pattern::kInward, inward, 0},
    {pattern::kInwardDown, inward_down, 0},
    {pattern::kAlternating, alternating},
    {pattern::kLowThenHigh, low_then_high},
    {pattern::kFirstLow, first_low, 0},
    {pattern::kFirstHigh, first_high, 0},
    {pattern::kChainThenEnds, chain_then_ends, 0},
});

}  // namespace

std::vector<std::vector<Int>> spellable(const Clues& clues, const Notation& notation) {
  std::vector<Items> words;
  for (const std::string& word : clues.words) {
    if (word.find_first_not_of(notation.alphabet) != std::string::npos) continue;
    Items& letters = words.emplace_back();
    for (const char letter : word) letters.push_back(notation.alphabet.find(letter));
  }
  return words;
}

std::span<const std::string_view> pattern_names() {
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names;
    for (const Pattern& one : kPatterns) names.insert(names.end(), one.weight, one.name);
    return names;
  }();
  return kNames;
}

std::vector<Int> patterned(std::string_view name, Variety& variety, VarId id, std::size_t count,
                           const ValueSet& set, bool distinct) {
  Canvas canvas{variety, id, set.bounds(), Items(count)};
  for (Int& item : canvas.items) {
    item = variety.draw(id, set, distinct ? count : 0).value_or(set.bounds().low);
  }
  const auto* found = std::ranges::find(kPatterns, name, &Pattern::name);
  if (found != kPatterns.end() && count > 0) found->draw(canvas);
  return std::move(canvas.items);
}

}  // namespace gauntlet::gen
