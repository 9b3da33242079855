#include "gen/edit/tweak.h"

#include <numeric>
#include <set>
#include <utility>

#include "gen/sample/variety.h"

namespace gauntlet::gen {
namespace {

using Sites = std::vector<Editor::Site>;

// Each variable is as likely as any other, however many values it has, and its ends are likelier
// than its middle.
Editor::Site any_site(const Sites& sites, Rng& rng) {
  std::vector<VarId> ids;
  for (const Editor::Site& site : sites) {
    if (std::ranges::count(ids, site.variable) == 0) ids.push_back(site.variable);
  }
  const VarId id = rng.one_in(2) ? rng.pick(ids) : rng.pick(sites).variable;
  Sites own = sites;
  std::erase_if(own, [&](const Editor::Site& site) { return site.variable != id; });
  if (!rng.one_in(4)) return rng.pick(own);
  return rng.one_in(2) ? own.front() : own.back();
}

// Of all of one variable's values, the first few, or some.
Int some_sum(const Sites& sites, Rng& rng) {
  const Editor::Site last = any_site(sites, rng);
  const std::uint64_t way = rng.below(3);
  Int sum = 0;
  for (const Editor::Site& site : sites) {
    if (site.variable != last.variable || (way == 0 && rng.one_in(2))) continue;
    sum = saturated(sum + *site.value);
    if (way == 1 && site.value == last.value) break;
  }
  return sum;
}

Int tweaked(Editor::Site site, const Sites& sites, bool is_number, Interval bounds, Rng& rng) {
  const Int old = *site.value;
  const Int x = *any_site(sites, rng).value;
  const Int y = *any_site(sites, rng).value;
  const Int beside = rng.one_in(2) ? rng.between(-1, 1) : 0;
  const std::uint64_t way = rng.below(16);
  if (way < 5) return rng.one_in(2) ? old + 1 : old - 1;
  if (way < 7) return x;
  if (way < 9) return rng.one_in(2) ? bounds.low : bounds.high;
  if (way < 11 || !is_number) return kFresh;
  if (way == 11) return x + beside;
  if (way == 12) return saturated(rng.one_in(2) ? x + y : x - y) + beside;
  if (way == 13) return some_sum(sites, rng) + beside;
  if (way == 14) return rng.one_in(2) ? times(old, 2) : old / 2;
  return bounds.low < 0 ? -old : old + rng.between(-4, 4);
}

// The first and last of each class of letters; for numbers, only the bounds.
std::vector<Int> class_ends(const Grammar& grammar, VarId id, const Box& bounds) {
  if (grammar[id].notation.is_number()) return {bounds.of[id].low, bounds.of[id].high};
  std::vector<Int> ends;
  for (const Interval part : classes_of(grammar[id].notation, bounds.of[id])) {
    ends.insert(ends.end(), {part.low, part.high});
  }
  return ends;
}

void add_resized(const Editor& editor, const Row& tree, std::size_t which, const Box& bounds,
                 std::vector<Row>& trees) {
  const auto resized = [&](std::size_t place, std::optional<std::size_t> inserted) {
    Row copy = tree;
    const Editor::Dimension dimension = editor.dimensions(copy)[which];
    Sources sources(dimension.count);
    std::iota(sources.begin(), sources.end(), 0);
    inserted ? sources.insert(sources.begin() + place, *inserted)
             : sources.erase(sources.begin() + place);
    editor.rearrange(dimension, sources, {});
    return copy;
  };
  Row own = tree;
  const Editor::Dimension dimension = editor.dimensions(own)[which];
  if (!editor.has_contents(dimension.size)) return;
  for (std::size_t place = 0; place <= dimension.count; ++place) {
    if (place < dimension.count) {
      trees.push_back(resized(place, std::nullopt));
      trees.push_back(resized(place, place));
    }
    Row longer = resized(place, kNew);
    const Sites sites = editor.sites(longer);
    const auto gap =
        std::ranges::find(sites, kFresh, [](Editor::Site site) { return *site.value; });
    if (gap == sites.end()) continue;
    for (const Int end : class_ends(editor.grammar(), gap->variable, bounds)) {
      *gap->value = end;
      trees.push_back(longer);
    }
  }
}

}  // namespace

std::vector<Row> neighbour_trees(const Editor& editor, const Row& tree, const Box& bounds) {
  std::vector<Row> trees;
  Row copy = tree;
  for (const auto [value, id] : editor.sites(copy)) {
    const Int old = *value;
    std::vector<Int> others = class_ends(editor.grammar(), id, bounds);
    others.insert(others.end(), {old - 1, old + 1});
    for (const Int other : others) {
      *value = other;
      trees.push_back(copy);
    }
    *value = old;
  }
  std::set<VarId> ids;
  for (const Editor::Site& site : editor.sites(copy)) ids.insert(site.variable);
  for (const VarId id : ids) {
    for (const Int shift : {-3, -2, -1, 1, 2, 3}) {
      for (const Editor::Site& site : editor.sites(trees.emplace_back(tree))) {
        if (site.variable == id) *site.value += shift;
      }
    }
  }
  const std::size_t dimensions = editor.dimensions(copy).size();
  for (std::size_t i = 0; i < dimensions; ++i) add_resized(editor, tree, i, bounds, trees);
  return trees;
}

bool tweak_tree(const Editor& editor, Row& tree, const Box& bounds, Rng& rng) {
  const Sites sites = editor.sites(tree);
  if (sites.empty()) return false;
  const Editor::Site site = any_site(sites, rng);
  const bool is_number = editor.grammar()[site.variable].notation.is_number();
  const Int value = tweaked(site, sites, is_number, bounds.of[site.variable], rng);
  const Int old = std::exchange(*site.value, value == kFresh ? value : saturated(value));
  const std::uint64_t company = rng.below(8);
  for (const Editor::Site& other : sites) {
    if (value == kFresh || other.variable != site.variable || other.value == site.value) continue;
    if (company == 0) *other.value = saturated(*other.value + saturated(*site.value - old));
    if (company == 1 && *other.value == old) *other.value = *site.value;
  }
  return true;
}

bool magnify_tree(const Editor& editor, Row& tree, const Box& bounds, Rng& rng) {
  constexpr Int kNarrow = 200;
  Sites sites = editor.sites(tree);
  std::erase_if(sites, [&](const Editor::Site& site) {
    const Variable& variable = editor.grammar()[site.variable];
    return !variable.notation.is_number() || variable.link.source != kNoVar ||
           size_of(bounds.of[site.variable]) <= kNarrow;
  });
  if (sites.empty()) return false;
  if (rng.one_in(4)) {
    const VarId only = rng.pick(sites).variable;
    std::erase_if(sites, [&](const Editor::Site& site) { return site.variable != only; });
  }
  const bool multiplies = rng.one_in(2);
  Int most = kInfinity;
  for (const auto [value, id] : sites) {
    const Interval range = bounds.of[id];
    if (!multiplies) most = std::min(most, range.high - *value);
    if (multiplies && *value != 0)
      most = std::min(most, (*value > 0 ? range.high : range.low) / *value);
  }
  if (most < 2) return false;
  const Int amount = rng.one_in(2) ? most : rng.between(2, most);
  for (const Editor::Site& site : sites) {
    *site.value = multiplies ? *site.value * amount : *site.value + amount;
  }
  return true;
}

bool approach_tree(const Editor& editor, Row& tree, Row goal, Rng& rng) {
  const Sites from = editor.sites(tree);
  const Sites to = editor.sites(goal);
  if (!std::ranges::equal(from, to, {}, &Editor::Site::variable, &Editor::Site::variable)) {
    return false;
  }
  std::vector<std::size_t> differing;
  bool far = false;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Int gap = *to[i].value - *from[i].value;
    if (gap != 0) differing.push_back(i);
    if (magnitude(gap) < 2 || !editor.grammar()[from[i].variable].notation.is_number()) continue;
    *from[i].value += gap / 2;
    far = true;
  }
  if (far || differing.size() < 2) return far;
  rng.shuffle(differing);
  differing.resize(differing.size() / 2);
  for (const std::size_t i : differing) *from[i].value = *to[i].value;
  return true;
}

}  // namespace gauntlet::gen
