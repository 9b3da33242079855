// Making and mutating motifs; motif_drawing.cpp turns them into inputs.

#include "gen/search/motif.h"

#include <algorithm>
#include <utility>

#include "gen/sample/steering.h"
#include "gen/values/graph/edge_list.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostStretches = 3;
constexpr std::size_t kMostMotifLines = 8;

template <typename T>
T one_among(std::initializer_list<T> choices, Rng& rng) {
  return choices.begin()[rng.below(choices.size())];
}

// Positions mostly stay put or walk, as only then do the lines of a stretch meet each other.
Formula fresh_formula(bool is_position, Rng& rng) {
  using enum Formula::From;
  using enum Formula::Curve;
  Formula formula;
  if (is_position) {
    formula.curve = rng.one_in(5) ? one_among({kEarlier, kSlow, kCycle, kSweep, kRandom}, rng)
                                  : one_among({kFlat, kFlat, kWalk, kWalk, kWalk}, rng);
    formula.from = formula.curve == kFlat ? one_among({kLow, kHigh}, rng)
                   : rng.one_in(5)        ? one_among({kHigh, kMiddle}, rng)
                                          : kLow;
    formula.offset = rng.below(formula.curve == kFlat && !rng.one_in(4) ? 1 : 3);
    formula.noise = rng.one_in(12) ? 1 : 0;
  } else {
    formula.curve = one_among({kFlat, kFlat, kFlat, kLine, kLine, kSweep, kSweep, kSquare, kHalving,
                               kRandom, kRandom, kCycle},
                              rng);
    formula.from = one_among({kLow, kLow, kHigh, kHigh, kMiddle}, rng);
    formula.offset = rng.one_in(2) ? rng.below(4) : 0;
    formula.halvings = rng.one_in(3) ? static_cast<int>(rng.below(12)) : 0;
    formula.noise = rng.one_in(8) ? 2 : 0;
  }
  formula.slope = std::uint64_t{1} << rng.below(is_position ? 2 : 4);
  return formula;
}

void nudge_formula(Formula& formula, bool is_position, Rng& rng) {
  const Formula other = fresh_formula(is_position, rng);
  switch (rng.below(8)) {
    case 0:
      formula.from = static_cast<Formula::From>(rng.below(3));
      break;
    case 1:
      formula.curve = other.curve;
      break;
    case 2:
      formula.offset = rng.below(formula.offset + 3);
      break;
    case 3:
      formula.slope = other.slope;
      formula.halvings = other.halvings;
      break;
    case 4:
      formula.noise = formula.noise > 0 ? 0 : 1 + rng.below(3);
      break;
    default:
      formula = other;
  }
}

Motif::Line fresh_line(const std::vector<bool>& columns, Rng& rng) {
  Motif::Line line{rng.next()};
  line.branch = rng.next();
  for (const bool is_position : columns) line.formulas.push_back(fresh_formula(is_position, rng));
  return line;
}

Motif::Stretch fresh_stretch(const std::vector<bool>& columns, std::size_t lines, Rng& rng) {
  Motif::Stretch stretch{.stride = rng.one_in(2) ? 1 : 1 + rng.below(lines)};
  while (stretch.lines.size() < lines) stretch.lines.push_back(fresh_line(columns, rng));
  return stretch;
}

Motif::Share fresh_share(Rng& rng) {
  return rng.one_in(2) ? Motif::Share::kAll : static_cast<Motif::Share>(rng.below(5));
}

template <typename T>
auto any_place(std::vector<T>& items, Rng& rng) {
  return items.begin() + static_cast<std::ptrdiff_t>(rng.below(items.size()));
}

}  // namespace

Motifs::Motifs(InputSpace space)
    : space_(std::move(space)), column_of_(space_.editor().grammar().variables.size()) {
  columns_[kNoVar];
  survey(space_.editor().grammar().root, kNoVar);
}

void Motifs::survey(const Block& block, VarId list) {
  const Grammar& grammar = space_.editor().grammar();
  const auto is_position = [&](VarId id) {
    const Variable& variable = grammar[id];
    return variable.link.source != kNoVar ||
           (variable.has_history &&
            size_of(space_.steering().box.of[id]) <= 2 * Int{space_.largest_scale()});
  };
  const auto add_size = [&](VarId id) {
    if (grammar[id].is_free()) sizes_.push_back(id);
  };
  for (const Step& step : block.steps) {
    if (step.kind == Step::Kind::kScalar && grammar[step.variable].sizing) {
      add_size(step.variable);
    } else if (step.kind == Step::Kind::kScalar && grammar[step.variable].is_free()) {
      column_of_[step.variable] = columns_[list].size();
      columns_[list].push_back(is_position(step.variable));
    } else if (step.kind == Step::Kind::kRepeat) {
      add_size(step.variable);
      columns_[step.variable];
    } else if (step.compound) {
      for (const VarId extent : step.compound->extents) add_size(extent);
      const VarId id = step.compound->variable;
      if (const auto* edges = dynamic_cast<const EdgeList*>(step.compound.get())) {
        for (const VarId column : edges->columns) columns_[id].push_back(column == kNoVar);
      } else if (grammar[id].role == Role::kElement) {
        columns_[id] = {is_position(id)};
      }
    }
    for (const Block& inner : step.blocks) {
      survey(inner, step.kind == Step::Kind::kRepeat ? step.variable : list);
    }
  }
}

Motif Motifs::fresh(Rng& rng) const {
  Motif motif;
  const bool all_full = rng.one_in(2);
  for (const VarId id : sizes_) motif.sizes[id] = all_full ? Motif::Share::kAll : fresh_share(rng);
  for (const auto& [list, columns] : columns_) {
    do {
      motif.lists[list].push_back(
          fresh_stretch(columns, list == kNoVar ? 1 : 1 + rng.below(4), rng));
    } while (list != kNoVar && motif.lists[list].size() < kMostStretches && rng.one_in(4));
  }
  return motif;
}

Motif Motifs::mutated(Motif motif, Rng& rng) const {
  do {
    auto list = motif.lists.begin();
    if (rng.one_in(12) && !sizes_.empty()) {
      const VarId id = rng.pick(sizes_);
      motif.sizes[id] = fresh_share(rng);
      continue;
    }
    if (exist() && (columns_.at(kNoVar).empty() || !rng.one_in(10))) {
      std::advance(list, 1 + rng.below(motif.lists.size() - 1));
    }
    mutate_list(list->first, list->second, rng);
  } while (rng.one_in(3));
  return motif;
}

void Motifs::mutate_list(VarId list, std::vector<Motif::Stretch>& stretches, Rng& rng) const {
  const Columns& columns = columns_.at(list);
  const auto stretch = any_place(stretches, rng);
  std::vector<Motif::Line>& lines = stretch->lines;
  const auto line = any_place(lines, rng);
  const auto nudge = [&](Motif::Line& changed) {
    if (columns.empty() || rng.one_in(8)) changed.branch = rng.next();
    if (columns.empty()) return;
    const std::size_t column = rng.below(columns.size());
    nudge_formula(changed.formulas[column], columns[column], rng);
  };
  const std::uint64_t way = list == kNoVar ? 0 : rng.below(20);
  if (way < 7) {
    nudge(*line);
  } else if (way < 12 && lines.size() < kMostMotifLines) {
    // A new line that shares a formula with an old one, in whichever column, is tied to it.
    Motif::Line added = fresh_line(columns, rng);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::size_t other = rng.below(columns.size());
      const Motif::Line& model = rng.pick(lines);
      if (columns[other] == columns[column]) added.formulas[column] = model.formulas[other];
    }
    lines.insert(rng.one_in(2) ? lines.end() : line, std::move(added));
  } else if (way < 14 && lines.size() < kMostMotifLines) {
    Motif::Line added = *line;
    added.seed = rng.next();
    nudge(added);
    lines.insert(line + 1, std::move(added));
  } else if (way < 16 && lines.size() > 1) {
    lines.erase(line);
  } else if (way == 16) {
    (rng.one_in(2) ? stretch->stride : stretch->weight) = 1 + rng.below(4);
  } else if (way == 17 && stretches.size() < kMostStretches) {
    Motif::Stretch added = rng.one_in(2) ? *stretch : fresh_stretch(columns, 1, rng);
    nudge(*any_place(added.lines, rng));
    stretches.insert(rng.one_in(2) ? stretches.end() : stretch, std::move(added));
  } else if (way == 18 && stretches.size() > 1) {
    stretches.erase(stretch);
  } else {
    *line = fresh_line(columns, rng);
  }
}

}  // namespace gauntlet::gen
