#include "gen/steer/large.h"

#include <utility>

#include "gen/grammar/compound.h"
#include "gen/sample/patterns.h"
#include "gen/steer/palette.h"

namespace gauntlet::gen {
namespace {

Style in_pattern(std::string_view name) { return {.shape = std::string(name)}; }

class StructurePlanner : private Palette {
 public:
  explicit StructurePlanner(const Steerer& base) : Palette(base), largest_(grown(base, true)) {
    for (const VarId id : values_) {
      if (grammar_[id].role == Role::kScalar && !grammar_[id].loops.empty()) columns_.push_back(id);
    }
  }

  const Steering& largest() const { return largest_.steering(); }

  std::vector<NamedSteering> plan() {
    add_gadgets();
    add_chain();
    add_nested();
    add_dense();
    return std::move(tests_);
  }

 private:
  void add(std::string name, const Steerer& steerer, Worth worth) {
    tests_.push_back({std::move(name), steerer.steering(), worth});
  }

  void add_gadgets() {
    Steerer shaped = largest_;
    bool any = false;
    for_each_step(grammar_.root, [&](const Step& step) {
      if (!step.compound || step.compound->elements.empty()) return;
      const VarId id = step.compound->variable;
      if (std::ranges::count(grammar_[id].shapes, kGadgetShape) == 0) return;
      shaped.style(id).shape = kGadgetShape;
      any = true;
    });
    if (any) add("max-" + std::string(kGadgetShape), shaped, Worth::kEssential);
  }

  // The first half of the rows builds one long chain, and the second asks about its two ends.
  void add_chain() {
    constexpr Int kMostCodes = 4;
    Steerer chain = largest_;
    chain.set_phased();
    int positions = 0;
    bool refers_back = false;
    for (const VarId id : columns_) {
      const Variable& variable = grammar_[id];
      if (size_of(base_.values(id)) <= kMostCodes) {
        chain.style(id) = in_pattern(pattern::kLowThenHigh);
      } else if (variable.has_history) {
        chain.style(id) = in_pattern(pattern::kChainThenEnds);
        refers_back = true;
      } else if (variable.link.source != kNoVar) {
        const bool first = positions++ % 2 == 0;
        chain.style(id) = in_pattern(first ? pattern::kChainThenEnds : pattern::kCounting);
        chain.style(id).anchor = first ? 0 : 1;
      }
    }
    if (!refers_back && positions == 0) return;
    add("max-chain-then-ends", chain, refers_back ? Worth::kEssential : Worth::kUseful);
  }

  // Each range lies in the one before, and the other columns follow the row.
  void add_nested() {
    Steerer nested = largest_;
    bool any = false;
    std::size_t turn = 0;
    for (const VarId id : columns_) {
      const bool lower = std::ranges::count(spans_, id, &Span::lower) > 0;
      const bool upper = std::ranges::count(spans_, id, &Span::upper) > 0;
      any |= lower;
      nested.style(id) = in_pattern(lower             ? pattern::kInward
                                    : upper           ? pattern::kInwardDown
                                    : turn++ % 2 == 0 ? pattern::kRising
                                                      : pattern::kParabola);
    }
    if (any || turn > 1) add(any ? "max-nested" : "max-convex", nested, Worth::kUseful);
  }

  // About as many values to draw from as there are draws, so that ties and neighbours abound.
  void add_dense() {
    Steerer dense = largest_;
    const auto count = static_cast<int>(std::min(largest_extent(largest()), kMostHeldValues));
    bool any = false;
    for (const VarId id : values_) {
      if (grammar_[id].loops.empty() || size_of(base_.values(id)) < 4 * Int{count}) continue;
      dense.style(id) = {.pick = Pick::kWindow, .spread = count};
      any = true;
    }
    if (any) add("max-dense-values", dense, Worth::kUseful);
  }

  Steerer largest_;
  std::vector<VarId> columns_;
  std::vector<NamedSteering> tests_;
};

}  // namespace

Int bulk_of(const Grammar& grammar, const Box& box) {
  Int most = 1;
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    Int count = variable.role == Role::kExtent ? std::max<Int>(box.of[id].high, 1) : 1;
    for (const VarId loop : variable.loops)
      count = times(count, std::max<Int>(box.of[loop].high, 0));
    if (!is_empty(box.of[id])) most = std::max(most, count);
  }
  return most;
}

Int middle_scale(const Steering& base) {
  constexpr Int kMiddleBulk = 3000;
  constexpr Int kAlwaysCheap = 40;
  const Int largest = largest_extent(base);
  Int scale = std::min({largest, std::max(kAlwaysCheap, largest / 4), kMiddleBulk});
  while (scale > 1 && bulk_of(*base.grammar, scaled_box(base, scale)) > kMiddleBulk) {
    scale = scale * 2 / 3;
  }
  return scale;
}

Steerer within_scale(Steering base, Int scale) {
  if (scale < largest_extent(base)) base.box = scaled_box(base, scale);
  return Steerer(std::move(base));
}

Steering largest_layout(const Steerer& base) { return StructurePlanner(base).largest(); }

std::vector<NamedSteering> structure_tests(const Steerer& base) {
  return StructurePlanner(base).plan();
}

void aim_at_ends(Steering& steering) {
  const Grammar& grammar = *steering.grammar;
  for_each_step(grammar.root, [&](const Step& step) {
    if (!step.compound || grammar[step.compound->variable].role != Role::kStructure) return;
    const Variable& vertices = grammar[step.compound->extents[0]];
    Pick end = Pick::kMin;
    for (VarId id = 0; id < grammar.size() && vertices.link.source != kNoVar; ++id) {
      const Variable& variable = grammar[id];
      if (variable.role != Role::kScalar || variable.link.source != vertices.link.source ||
          variable.loops != vertices.loops) {
        continue;
      }
      steering.styles[id] = {.pick = std::exchange(end, Pick::kMax)};
    }
  });
}

std::vector<Style> extreme_styles(const Steering& layout, VarId id) {
  const Variable& variable = (*layout.grammar)[id];
  if (variable.role == Role::kStructure) {
    std::vector<Style> shaped = {{}};
    for (const char* shape : {"path", "star", "border", "circle"}) {
      if (std::ranges::count(variable.shapes, shape) > 0) shaped.push_back({.shape = shape});
    }
    return shaped;
  }
  if (variable.sizing || !variable.is_free() || size_of(layout.box.of[id]) < 2) return {};
  std::vector<Style> styles = {{.pick = Pick::kMax}, {.pick = Pick::kMin}, {}};
  if (variable.shapes.empty()) return styles;
  for (const std::string_view name :
       {pattern::kAlternating, pattern::kFirstLow, pattern::kFirstHigh, pattern::kLowThenHigh,
        pattern::kRising, pattern::kFalling, pattern::kCounting}) {
    styles.push_back(in_pattern(name));
  }
  const Interval bounds = layout.box.of[id];
  for (const Int value : {-1, 0, 1}) {
    if (bounds.low < value && value < bounds.high)
      styles.push_back({.pick = Pick::kWindow, .spread = 0, .anchor = value});
  }
  return styles;
}

}  // namespace gauntlet::gen
