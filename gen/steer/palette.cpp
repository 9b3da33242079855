#include "gen/steer/palette.h"

#include <utility>

namespace gauntlet::gen {

Palette::Palette(const Steerer& base) : base_(base), grammar_(base.grammar()) {
  for (VarId id = 0; id < grammar_.size(); ++id) {
    const Variable& variable = grammar_[id];
    if (is_empty(base.values(id)) || base.steering().styles[id].pick != Pick::kUniform) continue;
    if (variable.role == Role::kBranch) branches_.push_back(id);
    if (!variable.is_free() || is_point(base.values(id))) continue;
    (variable.sizing ? sizes_ : values_).push_back(id);
    if (!variable.sizing) find_spans(id);
  }
}

void Palette::find_spans(VarId id) {
  const Variable& variable = grammar_[id];
  const auto partner = [&](const Expr& expr) {
    std::vector<VarId> used = expr.variables();
    std::erase_if(used, [&](VarId other) {
      return other == id || grammar_[other].loops != variable.loops ||
             std::ranges::count(values_, other) == 0;
    });
    return used.empty() ? kNoVar : used.back();
  };
  if (const VarId lower = partner(variable.domain.ranges[0].low); lower != kNoVar) {
    spans_.push_back({lower, id});
  } else if (const VarId upper = partner(variable.domain.ranges.back().high); upper != kNoVar) {
    spans_.push_back({id, upper});
  } else if (!variable.conditions.empty() && partner(variable.conditions[0]) != kNoVar) {
    const Expr& condition = variable.conditions[0];
    const Term& root = condition.terms.back();
    const bool comes_first = root.a >= 0 && condition.terms[root.a].variable == id;
    spans_.push_back(comes_first ? Span{id, partner(condition)} : Span{partner(condition), id});
  }
}

Steerer Palette::pinned(Steerer steerer, const std::vector<VarId>& ids, End end) {
  for (const VarId id : ids) {
    if (steerer.style(id).pick == Pick::kUniform) steerer.pin(id, end);
  }
  return steerer;
}

Steerer Palette::grown(Steerer steerer, bool inside_first) const {
  std::size_t deepest = 0;
  for (const VarId id : sizes_) deepest = std::max(deepest, grammar_[id].loops.size());
  for (std::size_t i = 0; i <= deepest; ++i) {
    std::vector<VarId> group = sizes_;
    std::erase_if(group, [&](VarId id) {
      return grammar_[id].loops.size() != (inside_first ? deepest - i : i);
    });
    steerer.grow_together(group);
    steerer = pinned(std::move(steerer), group, End::kHigh);
  }
  return steerer;
}

Steerer Palette::themed(Steerer steerer, Pick pick) const {
  for (const VarId id : values_) steerer.style(id).pick = pick;
  return steerer;
}

Steerer Palette::spanned(Steerer steerer, Pick lower, Pick upper) const {
  constexpr int kNearEnd = 50;
  for (const Span span : spans_) {
    steerer.style(span.lower) = {.pick = lower, .spread = kNearEnd};
    steerer.style(span.upper) = {.pick = upper};
  }
  return steerer;
}

Steerer Palette::narrowest(Steerer steerer) const {
  for (const Span span : spans_) {
    steerer.style(std::max(span.lower, span.upper)).pick =
        span.lower < span.upper ? Pick::kMin : Pick::kMax;
  }
  return steerer;
}

}  // namespace gauntlet::gen
