// Sizes and values are planned apart. A layout fixes the sizes: the smallest, the largest, and each
// size at one end with the rest at the other. A theme then styles all the values at once: least,
// greatest, widest ranges, one branch, the k-th shape of each. So the number of tests grows with
// the longest list of shapes, and not with the number of values.
#include "gen/steer/suite.h"

#include <array>
#include <cctype>
#include <utility>

#include "core/base/text.h"
#include "gen/analysis/primes.h"
#include "gen/grammar/compound.h"
#include "gen/steer/palette.h"

namespace gauntlet::gen {
namespace {

// No more than so many sizes, branches or stray bounds get tests of their own.
constexpr std::size_t kMostSingledOut = 8;

std::string word_for(const Grammar& grammar, VarId id) {
  std::string word;
  for (const char c : grammar.label(id)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      word += c;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
  }
  if (word.ends_with('_')) word.pop_back();
  return word.empty() ? "value" : word.substr(0, 40);
}

Worth worth_of(const Variable& variable, const std::string& shape) {
  const bool deep = shape == "path" || shape == "snake";
  if (variable.role == Role::kStructure && shape.starts_with("anti_")) return Worth::kEssential;
  if (shape.starts_with("anti_") || deep || shape == "star") {
    return variable.role == Role::kScalar ? Worth::kUseful : Worth::kKiller;
  }
  const bool orderly = shape == "sorted" || shape == "reversed" || shape == "one_different";
  return orderly || variable.role == Role::kStructure ? Worth::kUseful : Worth::kSpare;
}

class BoundsPlanner : private Palette {
 public:
  using Palette::Palette;

  std::vector<NamedSteering> plan() {
    const Steerer smallest = pinned(base_, sizes_, End::kLow);
    const Steerer largest = grown(base_, true);
    add("min", themed(smallest, Pick::kMin));
    add("min-size-max-values", themed(smallest, Pick::kMax));
    for (const VarId id : first_few(sizes_)) {
      if (sizes_.size() == 1) break;
      add(word_for(grammar_, id) + "-min", grown(pinned(base_, {id}, End::kLow), false));
      add(word_for(grammar_, id) + "-max",
          pinned(pinned(base_, {id}, End::kHigh), sizes_, End::kLow));
    }
    add_largest("max", largest);
    add("max-near-max-values", themed(largest, Pick::kLarge));
    add("max-extreme-values", themed(largest, Pick::kExtremes));
    add_other_layouts(largest);
    add_branches(smallest, largest);
    add_shapes(largest);
    add_middles(largest);
    add_patterns();
    add_notable_numbers(largest);
    add_stray_bounds(smallest, largest);
    return std::move(tests_);
  }

 private:
  static std::vector<VarId> first_few(std::vector<VarId> ids) {
    ids.resize(std::min(ids.size(), kMostSingledOut));
    return ids;
  }

  void add(std::string name, const Steerer& steerer, Worth worth = Worth::kSpare) {
    const Steering& next = steerer.steering();
    const bool is_new = std::ranges::none_of(tests_, [&](const NamedSteering& test) {
      return same(test.steering.box, next.box) && test.steering.styles == next.styles &&
             test.steering.phased == next.phased;
    });
    if (is_new) tests_.push_back({std::move(name), next, worth});
  }

  void add_largest(const std::string& name, const Steerer& layout) {
    const Worth worth = name == "max" ? Worth::kEssential : Worth::kUseful;
    add(name, layout, worth);
    add(name + "-max-values", themed(layout, Pick::kMax), spans_.empty() ? worth : Worth::kSpare);
    add(name + "-min-values", themed(layout, Pick::kMin), Worth::kUseful);
    if (spans_.empty()) return;
    add(name + "-widest", spanned(themed(layout, Pick::kMax), Pick::kMin, Pick::kMax), worth);
    if (name != "max") return;
    add(name + "-wide", spanned(layout, Pick::kSmall, Pick::kLarge), Worth::kUseful);
    add(name + "-narrowest", narrowest(layout));
  }

  // Where sizes compete, as under a cap on their sum, there is more than one largest input.
  void add_other_layouts(const Steerer& largest) {
    const Steerer many = grown(base_, false);
    if (!same(many.steering().box, largest.steering().box)) add_largest("many", many);
    Steerer balanced = base_;
    balanced.grow_together(sizes_);
    add("balanced", pinned(balanced, sizes_, End::kHigh));
    for (const VarId id : first_few(sizes_)) {
      add(word_for(grammar_, id) + "-first", grown(pinned(base_, {id}, End::kHigh), false));
    }
    std::vector<VarId> outer = sizes_;
    std::erase_if(outer, [&](VarId id) { return !grammar_[id].loops.empty(); });
    if (grammar_.caps.empty() || outer.size() == sizes_.size()) return;
    for (const End end : {End::kLow, End::kHigh}) {
      Steerer uneven = pinned(base_, outer, end);
      if (end == End::kLow && uneven.values(grammar_[grammar_.caps[0].hook].loops[0]).high < 2)
        continue;
      for (const VarId id : sizes_) {
        if (!grammar_[id].loops.empty())
          uneven.style(id) = {.pick = Pick::kMax, .split = Split::kOne};
      }
      add(end == End::kLow ? "one-huge" : "one-huge-among-many", uneven, Worth::kKiller);
    }
  }

  void add_branches(const Steerer& smallest, const Steerer& largest) {
    constexpr std::uint64_t kMostly = 30;
    constexpr std::uint64_t kAlways = 1'000'000'000;
    if (base_.steering().keep_shapes) return;
    bool repeats = false;
    for (const VarId id : first_few(branches_)) {
      const auto leaning = [&](Steerer steerer, std::uint64_t weight) {
        for (const VarId branch : grammar_[id].branches) steerer.style(branch).weight = weight;
        return steerer;
      };
      const std::string word = word_for(grammar_, id);
      add("min-" + word, leaning(themed(smallest, Pick::kMin), kAlways));
      if (grammar_[id].loops.empty()) {
        add("max-" + word, leaning(largest, kAlways), Worth::kEssential);
        add("max-" + word + "-max-values", leaning(themed(largest, Pick::kMax), kAlways));
      } else {
        repeats = true;
        add("max-mostly-" + word,
            leaning(spanned(largest, Pick::kSmall, Pick::kLarge), kMostly * branches_.size()),
            Worth::kKiller);
        if (branches_.size() < 3) continue;
        // Without its pops, say, a stack is both deep and often asked about.
        Steerer seldom = largest;
        for (const VarId other : branches_) seldom.style(other).weight = other == id ? 1 : kMostly;
        add("max-seldom-" + word, seldom, Worth::kKiller);
      }
    }
    Steerer phased = largest;
    phased.set_phased();
    if (repeats) add("max-in-phases", phased, Worth::kKiller);
  }

  // Those that the themes do not already give, and that have room to show.
  std::vector<std::string> fitting_shapes(VarId id, const Steerer& layout) const {
    constexpr Int kLeastForKiller = 1000;
    constexpr Int kLeastKeys = 1'000'000;
    const Variable& variable = grammar_[id];
    const Int values = size_of(layout.values(id));
    const bool is_column = variable.role == Role::kScalar;
    if (variable.shapes.empty() || variable.sizing || !base_.steering().styles[id].shape.empty() ||
        (is_column && (variable.link.source != kNoVar || values < kLeastForKiller)) || values < 2) {
      return {};
    }
    Int count = 1;
    for (const VarId loop : variable.loops) count = std::max(count, layout.values(loop).high);
    std::vector<std::string> shapes(variable.shapes.begin() + 1, variable.shapes.end());
    std::erase_if(shapes, [&](const std::string& shape) {
      if (shape == kGadgetShape || shape == "equal" || shape == "one_letter" || shape == "extremes")
        return true;
      const bool in_table = variable.role == Role::kElement && variable.length == kNoVar;
      if (in_table && (shape == "organ_pipe" || shape == "zigzag")) return true;
      if (!shape.starts_with("anti_") || variable.role == Role::kStructure) return false;
      if (in_table || variable.notation.places > 0) return true;
      const bool hashes_keys = shape == "anti_unordered_map" || shape == "anti_dict";
      return count < kLeastForKiller || (hashes_keys && values < kLeastKeys);
    });
    return shapes;
  }

  // The largest layout again, but with as many edges as suit each graph's shape.
  Steerer fitted(Steerer shaped, const Steerer& largest) const {
    for_each_step(grammar_.root, [&](const Step& step) {
      if (!step.compound || grammar_[step.compound->variable].role != Role::kStructure) return;
      shaped.narrow(step.compound->extents[0], largest.values(step.compound->extents[0]));
    });
    shaped.fit_graph_shapes();
    return grown(std::move(shaped), true);
  }

  void add_shapes(const Steerer& largest) {
    std::vector<std::pair<VarId, std::vector<std::string>>> lists;
    std::size_t longest = 0;
    Steerer deep = base_;
    for (VarId id = 0; id < grammar_.size(); ++id) {
      std::vector<std::string> shapes = fitting_shapes(id, largest);
      longest = std::max(longest, shapes.size());
      if (std::ranges::count(shapes, "path") > 0) deep.style(id).shape = "path";
      if (!shapes.empty()) lists.emplace_back(id, std::move(shapes));
    }
    for (std::size_t turn = 0; turn < longest; ++turn) {
      Steerer shaped = base_;
      std::vector<std::string> names;
      Worth worth = Worth::kSpare;
      for (const auto& [id, shapes] : lists) {
        if (turn >= shapes.size()) continue;
        shaped.style(id).shape = shapes[turn];
        worth = std::min(worth, worth_of(grammar_[id], shapes[turn]));
        if (names.size() < 3 && std::ranges::count(names, shapes[turn]) == 0)
          names.push_back(shapes[turn]);
      }
      add("max-" + join(names, "-"), fitted(std::move(shaped), largest), worth);
    }
    if (deep.steering().styles == base_.steering().styles) return;
    deep = fitted(std::move(deep), largest);
    add("max-path-max-values", spanned(themed(deep, Pick::kMax), Pick::kMin, Pick::kMax),
        Worth::kKiller);
  }

  // Work of k * (n - k), as for a window of k in 1..n, is small at both of k's ends.
  void add_middles(const Steerer& largest) {
    std::vector<VarId> all = sizes_;
    all.insert(all.end(), values_.begin(), values_.end());
    Steerer middle = base_;
    bool any = false;
    for (const VarId id : all) {
      const std::vector<VarId> limits = grammar_[id].domain.ranges.back().high.variables();
      const auto is_peer = [&](VarId limit) {
        return grammar_[limit].sizing && grammar_[limit].loops == grammar_[id].loops;
      };
      if (std::ranges::any_of(limits, is_peer) && size_of(base_.values(id)) > 2) {
        any |= middle.narrow(id, point(largest.values(id).high / 2));
      }
    }
    if (!any) return;
    middle = grown(std::move(middle), true);
    add("middle", middle, Worth::kKiller);
    add("middle-min-values", themed(middle, Pick::kMin));
  }

  // Naive matching is slowest for a pattern half as long as its text that almost fits everywhere.
  void add_patterns() {
    std::vector<VarId> strings;
    for (const VarId id : values_) {
      if (grammar_[id].length != kNoVar && !grammar_[id].notation.is_number() &&
          !grammar_[id].is_picked)
        strings.push_back(id);
    }
    for (std::size_t i = 0; i < 2 && strings.size() > 1; ++i) {
      const VarId length = grammar_[strings[i]].length;
      const Int longest = base_.values(length).high;
      Steerer half = base_;
      if (!half.narrow(length, point(longest / 2))) continue;
      half = themed(grown(std::move(half), true), Pick::kMin);
      if (half.values(grammar_[strings[1 - i]].length).high <= longest / 2) continue;
      add("half-" + word_for(grammar_, strings[i]), half, Worth::kKiller);
      half.style(strings[i]) = {.shape = "one_different"};
      add("half-" + word_for(grammar_, strings[i]) + "-one_different", half, Worth::kKiller);
    }
  }

  // Where an input is only numbers, primes defeat trial division, and squares a rounded root.
  void add_notable_numbers(const Steerer& largest) {
    constexpr Int kLeast = 10'000;
    const auto is_compound = [](const Variable& variable) {
      return variable.role == Role::kElement || variable.role == Role::kStructure ||
             variable.role == Role::kBranch;
    };
    if (values_.size() > 2 || std::ranges::any_of(grammar_.variables, is_compound)) return;
    for (const std::string kind : {"prime", "square", "below-square"}) {
      Steerer special = largest;
      for (const VarId id : values_) {
        const Interval values = special.values(id);
        if (values.high < kLeast || grammar_[id].link.source != kNoVar ||
            grammar_[id].notation.places > 0)
          continue;
        Int root = Int{1} << (bit_length(values.high) + 1) / 2;
        while (root > values.high / root) root = (root + values.high / root) / 2;
        special.narrow(id, point(kind == "prime" ? prime_span(values).high
                                                 : root * root - (kind == "square" ? 0 : 1)));
      }
      add("max-" + kind, special);
    }
  }

  // A bound that taking the extremes in order misses, as y = 10 is under x + y <= 12, gets its own
  // test.
  void add_stray_bounds(const Steerer& smallest, const Steerer& largest) {
    constexpr Int kScale = 10;
    std::vector<VarId> all = sizes_;
    all.insert(all.end(), values_.begin(), values_.end());
    for (const End end : {End::kLow, End::kHigh}) {
      const std::array layouts = {pinned(smallest, values_, end), pinned(largest, values_, end)};
      std::vector<VarId> strays = all;
      std::erase_if(strays, [&](VarId id) {
        const Interval bound = point(end_of(base_.values(id), end));
        const auto reaches = [&](const Steering& steering) {
          return same(steering.box.of[id], bound);
        };
        return grammar_[id].has_history || grammar_[id].distinct ||
               std::ranges::any_of(layouts, reaches, &Steerer::steering) ||
               std::ranges::any_of(tests_, reaches, &NamedSteering::steering);
      });
      for (const VarId id : first_few(strays)) {
        Steerer single = pinned(base_, {id}, end);
        for (const VarId branch : grammar_[id].branches) single.style(branch).weight = 1000;
        Steering small = single.steering();
        small.preferred = scaled_box(small, kScale);
        add(word_for(grammar_, id) + (end == End::kLow ? "-min" : "-max"), Steerer(small));
      }
    }
  }

  std::vector<NamedSteering> tests_;
};

}  // namespace

std::vector<NamedSteering> bounds_tests(const Steerer& base) { return BoundsPlanner(base).plan(); }

}  // namespace gauntlet::gen
