#include "gen/steer/steerer.h"

#include <utility>

#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

constexpr int kSearchBudget = 4096;
constexpr int kShaveBudget = 512;

// Whether a variable that is narrowed for the sake of `focus` should stay so. Not if it shares a
// row with the branch that holds `focus`: the rows of other branches would suffer.
bool is_shared_with(const Grammar& grammar, VarId id, VarId focus) {
  const std::vector<VarId>& branches = grammar[focus].branches;
  const auto repeated =
      std::ranges::find_if(branches, [&](VarId branch) { return !grammar[branch].loops.empty(); });
  return repeated == branches.end() || grammar[id].branches == branches ||
         grammar[id].loops.size() < grammar[*repeated].loops.size();
}

// The single values that conditions tie to each other, where intervals alone can be far off.
std::vector<VarId> find_tangled(const Grammar& grammar) {
  constexpr std::size_t kMostTangled = 8;
  std::vector<VarId> tangled;
  for (const Variable& variable : grammar.variables) {
    if (variable.role != Role::kScalar || !variable.loops.empty() || !variable.branches.empty())
      continue;
    for (const Expr& condition : variable.conditions) {
      for (const VarId id : condition.variables()) {
        if (tangled.size() < kMostTangled && std::ranges::count(tangled, id) == 0)
          tangled.push_back(id);
      }
    }
  }
  return tangled;
}

// Whether these variables can all get values. Once the budget is spent, the answer is yes.
bool can_complete(Analysis& analysis, const Box& box, std::span<const VarId> ids, int& budget) {
  if (ids.empty()) return true;
  const auto possible = [&](Interval range) {
    if (--budget < 0) return range;
    Box inner = box;
    const bool fits = inner.limit(ids[0], range) && analysis.whole(inner) &&
                      (!is_point(range) || can_complete(analysis, inner, ids.subspan(1), budget));
    return fits ? inner.of[ids[0]] : kNothing;
  };
  return find_extreme(box.of[ids[0]], End::kLow, 2 * kSearchBudget + 4, possible).has_value();
}

}  // namespace

Steerer::Steerer(Grammar grammar) {
  steering_.box = Analysis(grammar).unbounded();
  steering_.styles.resize(grammar.variables.size());
  steering_.grammar = std::make_shared<const Grammar>(std::move(grammar));
  if (!settle(*steering_.grammar, steering_.box)) {
    throw UserError(refusal_at_, "no input fits: " + refusal_);
  }
  shave();
}

bool Steerer::settle(const Grammar& grammar, Box& box) {
  Analysis analysis(grammar);
  if (analysis.whole(box)) return true;
  refusal_ = analysis.obstacle().explain(grammar);
  refusal_at_ = analysis.obstacle().at(grammar);
  return false;
}

bool Steerer::change_grammar(const std::function<void(Grammar&)>& change) {
  auto changed = std::make_shared<Grammar>(grammar());
  change(*changed);
  derive_traits(*changed);
  Box box = steering_.box;
  box.of.resize(changed->variables.size(), kEverything);
  if (!settle(*changed, box)) return false;
  steering_.styles.resize(changed->variables.size());
  steering_.grammar = std::move(changed);
  steering_.box = std::move(box);
  return true;
}

bool Steerer::make_room_for(VarId id) { return narrow(id, kEverything); }

bool Steerer::narrow(VarId id, Interval range) {
  Box with = steering_.box;
  if (!with.limit(id, range) || !Analysis(grammar()).whole(with, id)) return false;
  std::vector<VarId> wanted = {id};
  if (is_point(range) && !grammar()[id].loops.empty()) wanted.push_back(grammar()[id].loops[0]);
  const std::vector<bool> needed = dependencies(grammar(), wanted);
  Box box = steering_.box;
  for (VarId other = 0; other <= id; ++other) {
    if (needed[other] && is_shared_with(grammar(), other, id)) box.of[other] = with.of[other];
  }
  if (!settle(grammar(), box)) return false;
  steering_.box = std::move(box);
  return true;
}

std::optional<Int> Steerer::extreme(VarId id, End end, bool jointly) const {
  Analysis analysis(grammar(), jointly);
  const std::vector<VarId> tangled = jointly ? find_tangled(grammar()) : std::vector<VarId>();
  int budget = kSearchBudget;
  return find_extreme(values(id), end, jointly ? kSearchBudget : kShaveBudget, [&](Interval range) {
    Box box = steering_.box;
    if (!box.limit(id, range) || !analysis.whole(box, id)) return kNothing;
    return !is_point(range) || can_complete(analysis, box, tangled, budget) ? box.of[id] : kNothing;
  });
}

void Steerer::pin(VarId id, End end) {
  const std::optional<Interval> usual = grammar()[id].usual;
  if (usual && end == End::kHigh && values(id).high > kMostValues) narrow(id, *usual);
  const bool fixed = !grammar()[id].has_history && !grammar()[id].distinct;
  const std::optional<Int> value = fixed ? extreme(id, end, true) : std::nullopt;
  if (!value || !narrow(id, point(*value)))
    style(id).pick = end == End::kLow ? Pick::kMin : Pick::kMax;
}

void Steerer::grow_together(const std::vector<VarId>& ids) {
  Analysis analysis(grammar());
  const auto grown = [&](Int size) -> std::optional<Box> {
    Box box = steering_.box;
    for (const VarId id : ids) {
      if (!grammar()[id].has_history) box.limit(id, at_least(std::min(size, values(id).high)));
    }
    const auto survives = [&](VarId id) { return is_empty(values(id)) || !is_empty(box.of[id]); };
    if (!analysis.whole(box) || !std::ranges::all_of(ids, survives)) return std::nullopt;
    return box;
  };
  Int low = 0;
  Int high = 0;
  for (const VarId id : ids) high = std::max(high, values(id).high);
  if (grown(high)) low = high;
  while (low < high) {
    const Int middle = high - (high - low) / 2;
    if (grown(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  if (std::optional<Box> box = grown(low)) steering_.box = std::move(*box);
}

void Steerer::shave() {
  const Steering before = steering_;
  for (VarId id = 0; id < grammar().size(); ++id) {
    const Variable& variable = grammar()[id];
    if (!variable.is_free() || (!variable.constraining && variable.conditions.empty())) continue;
    const bool single = variable.loops.empty();
    const Interval now = values(id);
    if (is_empty(now)) continue;
    const Int low = extreme(id, End::kLow, single).value_or(now.low);
    steering_.box.limit(id, {low, extreme(id, End::kHigh, single).value_or(now.high)});
  }
  if (!same(before.box, steering_.box) && !settle(grammar(), steering_.box)) steering_ = before;
}

void Steerer::fit_graph_shapes() {
  const std::shared_ptr<const Grammar> current = steering_.grammar;
  for_each_step(current->root, [&](const Step& step) {
    const Compound* graph = step.compound.get();
    if (graph == nullptr || graph->extents.size() < 2 || !is_point(values(graph->extents[0])))
      return;
    const std::optional<Int> edges =
        graph->preferred_size(style(graph->variable).shape, values(graph->extents[0]).low);
    if (edges) narrow(graph->extents[1], point(clamped(*edges, values(graph->extents[1]))));
  });
}

}  // namespace gauntlet::gen
