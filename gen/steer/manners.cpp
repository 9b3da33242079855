// A manner is a style that is not yet fitted to a variable's range: "tiny", "one narrow window",
// "round numbers". Ties between variables need them all to lean the same way, and extreme answers
// need them to lean apart, so an input first draws how many of its variables share one manner.
#include "gen/steer/manners.h"

#include <array>

#include "gen/sample/patterns.h"

namespace gauntlet::gen {
namespace {

enum class Lean {
  kTiny,
  kWindow,   // narrow, anywhere
  kTop,      // narrow, at the upper bound
  kBottom,   // likewise
  kSpaced,   // few multiples of a large step: the ties of tiny values, at full magnitude
  kOwnPick,  // as `pick` says
};

struct Way {
  Lean lean;
  Pick pick;
  std::uint64_t weight;
};

constexpr auto kWays = std::to_array<Way>({
    {Lean::kTiny, Pick::kWindow, 26},
    {Lean::kWindow, Pick::kWindow, 5},
    {Lean::kTop, Pick::kWindow, 6},
    {Lean::kBottom, Pick::kWindow, 1},
    {Lean::kSpaced, Pick::kWindow, 5},
    {Lean::kOwnPick, Pick::kUniform, 12},
    {Lean::kOwnPick, Pick::kAnySize, 9},
    {Lean::kOwnPick, Pick::kEnds, 6},
    {Lean::kOwnPick, Pick::kRound, 8},
    {Lean::kOwnPick, Pick::kFew, 4},
    {Lean::kOwnPick, Pick::kMixed, 4},
    {Lean::kOwnPick, Pick::kMin, 2},
    {Lean::kOwnPick, Pick::kMax, 2},
});

template <typename T, std::size_t N>
T one_of(const std::array<T, N>& choices, Rng& rng) {
  return choices[rng.below(N)];
}

Int draw_spread(Int scale, Rng& rng) {
  const Int root = Int{1} << bit_length(scale) / 2;
  return one_of(
      std::to_array<Int>({1, 1, 2, 2, 3, 3, 4, 5, 6, 9, 12, 20, 50, root, scale, 2 * scale}), rng);
}

struct Manner {
  Way way;
  Int spread = 1;
  std::uint64_t salt = 0;
  int related = 0;
  int strays = 0;
};

Manner draw_manner(Int scale, Rng& rng) {
  std::uint64_t total = 0;
  for (const Way& way : kWays) total += way.weight;
  const Way* way = kWays.data();
  for (std::uint64_t ticket = rng.below(total); ticket >= way->weight; ++way) ticket -= way->weight;
  Manner manner{*way};
  manner.spread = draw_spread(scale, rng);
  manner.salt = rng.next();
  manner.related =
      rng.one_in(way->lean == Lean::kTiny ? 6 : 2) ? one_of<int, 3>({4, 8, 13}, rng) : 0;
  manner.strays = rng.one_in(10) ? 2 : 0;
  return manner;
}

// Variables with one range and one manner get the same window, step and few values.
Style fitted(const Manner& manner, const Notation& notation, Interval range) {
  constexpr Int kMostSpread = 1 << 30;
  constexpr Int kMostFew = 5;
  Style style{.pick = manner.way.pick,
              .spread = static_cast<int>(std::min(manner.spread, kMostSpread)),
              .salt = manner.salt,
              .related = manner.related,
              .strays = manner.strays};
  Rng rng(manner.salt);
  if (notation.places > 0 && !rng.one_in(4)) {
    style.step = power(10, notation.places) / one_of<Int, 4>({1, 1, 2, 10}, rng);
  }
  const Int largest = std::max(magnitude(range.low), magnitude(range.high));
  if (manner.way.lean == Lean::kWindow) style.anchor = rng.between(range.low, range.high);
  if (manner.way.lean == Lean::kTop) style.anchor = range.high;
  if (manner.way.lean == Lean::kBottom) style.anchor = range.low;
  if (manner.way.lean == Lean::kSpaced) {
    const Int widest = std::max<Int>(largest / style.spread, 1);
    style.step = std::min(widest, one_of<Int, 5>({widest, widest, 2, 10, 1 << 16}, rng));
  }
  if (style.pick == Pick::kFew || style.pick == Pick::kEnds || !notation.is_number()) {
    style.spread = static_cast<int>(1 + (manner.spread - 1) % kMostFew);
  }
  return style;
}

class Stylist {
 public:
  Stylist(Steering& steering, Int scale, std::uint64_t seed)
      : steering_(steering), grammar_(*steering.grammar), scale_(scale), seed_(seed) {
    Rng rng(seed);
    theme_ = draw_manner(scale, rng);
    loners_ = one_of<std::uint64_t, 8>({0, 0, 0, 0, 1, 2, 4, 4}, rng);
    dense_ = rng.one_in(4);
    in_corners_ = !dense_ && rng.one_in(12);
    if (dense_) {
      theme_ = {kWays[0], one_of<Int, 6>({1, 2, 2, 3, 4, 5}, rng), theme_.salt};
      loners_ = 0;
    }
    weighted_ = rng.one_in(3);
    plain_ = dense_ ? !rng.one_in(3) : rng.one_in(4);
    steering.phased = !steering.keep_shapes && rng.one_in(10);
    graded_ = !dense_ && !in_corners_ && rng.one_in(7);
    plain_ = plain_ || graded_;
  }

  void style(VarId id) {
    const Variable& variable = grammar_[id];
    Style& style = steering_.styles[id];
    Rng rng(derive_seed(seed_, "style", id));
    if (variable.role == Role::kBranch) {
      if (weighted_ && !steering_.keep_shapes) {
        style.weight = one_of<std::uint64_t, 4>({1, 1, 4, 16}, rng);
      }
    } else if (variable.sizing) {
      const bool outermost = variable.loops.empty();
      style.pick = rng.one_in(outermost ? 2 : 4) ? Pick::kMax : Pick::kUniform;
      if (rng.one_in(scale_ > 16 ? 4 : 16)) style.pick = Pick::kAnySize;
      style.split =
          one_of<Split, 4>({Split::kRandom, Split::kRandom, Split::kEven, Split::kOne}, rng);
    } else if (variable.role == Role::kStructure) {
      if (rng.one_in(2)) style.shape = rng.pick(variable.shapes);
    } else if (variable.is_free() && !is_empty(range_of(id))) {
      style = value_style(id, rng);
      if (!variable.shapes.empty() && !plain_) style.shape = arrangement(id, rng);
    }
  }

 private:
  Interval range_of(VarId id) const {
    constexpr Int kFinite = kInfinity / 4;
    const Box& box = steering_.preferred.of.empty() ? steering_.box : steering_.preferred;
    return overlap(box.of[id], {-kFinite, kFinite});
  }

  bool has_classes(VarId id) const {
    const Notation& notation = grammar_[id].notation;
    return !notation.is_number() && classes_of(notation, range_of(id)).size() > 1;
  }

  Style value_style(VarId id, Rng& rng) const {
    constexpr Int kFewValues = 4;
    const Variable& variable = grammar_[id];
    const bool alone = rng.below(4) < loners_;
    Manner manner = draw_manner(scale_, rng);
    const Int own_spread = manner.spread;
    if (!alone) manner = theme_;
    // A lone number is often a budget or a limit, which has to be of the order of a sum.
    if (rng.one_in(variable.role == Role::kScalar && variable.loops.empty() ? 2 : 6)) {
      manner.spread = !dense_ && rng.one_in(2) ? own_spread : manner.spread * (1 + rng.below(4));
    }
    if (graded_) manner = {kWays[0], one_of<Int, 4>({4, 10, 30, 100}, rng), manner.salt};
    if (in_corners_) {
      manner = {{rng.one_in(2) ? Lean::kTop : Lean::kTiny, Pick::kWindow, 0}};
      if (rng.one_in(2)) manner.way = {Lean::kOwnPick, rng.one_in(2) ? Pick::kMin : Pick::kMax, 0};
    }
    Style style = fitted(manner, variable.notation, range_of(id));
    follow_clues(style, variable, manner);
    const bool few = size_of(steering_.box.of[id]) <= kFewValues;
    const bool position = variable.link.source != kNoVar;
    const bool uniform = !rng.one_in(few ? 8 : 3);
    if ((few || position) && uniform && !in_corners_) style = {.salt = manner.salt};
    if (has_classes(id) && rng.one_in(2)) style.pick = Pick::kClasses;
    if (!variable.loops.empty() && rng.one_in(few ? 3 : 10)) {
      style.favoured = one_of<int, 3>({6, 10, 14}, rng);
    }
    return style;
  }

  // A window may lie around a clue, and go in steps of another.
  void follow_clues(Style& style, const Variable& variable, const Manner& manner) const {
    const std::vector<Int>& clues = steering_.clues.numbers;
    Rng rng(manner.salt + 1);
    if (clues.empty() || dense_ || in_corners_ || graded_ || style.pick != Pick::kWindow ||
        variable.notation.form != Notation::Form::kInteger || !rng.one_in(4)) {
      return;
    }
    style.anchor = rng.pick(clues);
    style.step = rng.one_in(2) ? 1 : rng.pick(clues);
  }

  bool can_echo(VarId id) const {
    const Variable& variable = grammar_[id];
    if (variable.length != kNoVar && variable.loops.size() > 1) return true;
    return std::any_of(
        grammar_.variables.begin(), grammar_.variables.begin() + id, [&](const Variable& other) {
          return other.role == Role::kElement && other.notation.form == variable.notation.form;
        });
  }

  std::string arrangement(VarId id, Rng& rng) const {
    const Variable& variable = grammar_[id];
    const bool column = variable.role == Role::kScalar;
    if (can_echo(id) && rng.one_in(column ? 8 : 2)) return std::string(pattern::kEcho);
    if (!spellable(steering_.clues, variable.notation).empty() && rng.one_in(4)) {
      return std::string(pattern::kSpelled);
    }
    if (has_classes(id) && rng.one_in(2)) return std::string(pattern::kStretches);
    if (!rng.one_in(column ? 4 : 2)) return "";
    const bool grid = variable.length == kNoVar && !column && !variable.notation.is_number();
    if (grid || rng.one_in(6)) return rng.pick(variable.shapes);
    return std::string(pattern_names()[rng.below(pattern_names().size())]);
  }

  Steering& steering_;
  const Grammar& grammar_;
  Int scale_;
  std::uint64_t seed_;
  Manner theme_;
  std::uint64_t loners_;  // how many variables in four have a manner of their own
  bool dense_;            // every value is tiny, so that all that can coincide does
  bool in_corners_;       // each variable is at or near one of its ends
  bool graded_;  // each variable is small, in an order of its own, as costs are beside a budget
  bool weighted_;
  bool plain_;  // no array has a pattern
};

}  // namespace

void vary(Steering& steering, Int scale, std::uint64_t seed) {
  steering.varied = true;
  Stylist stylist(steering, scale, seed);
  for (VarId id = 0; id < steering.grammar->size(); ++id) {
    if (steering.styles[id] == Style{}) stylist.style(id);
  }
}

}  // namespace gauntlet::gen
