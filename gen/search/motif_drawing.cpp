// A motif becomes a value tree, in which each value already lies within the range that the earlier
// ones leave it. Whatever else the description demands is left to the repair.

#include <algorithm>
#include <numeric>

#include "gen/sample/steering.h"
#include "gen/search/motif.h"
#include "gen/values/graph/edge_list.h"

namespace gauntlet::gen {
namespace {

constexpr Int kMostValuesForRow = 16;
constexpr Int kMostDrawnValues = 6'000'000;
constexpr Int kWidestReach = Int{1} << 80;  // so that no product below overflows

// Where in a list a row lies.
struct Round {
  const Motif::Line* line = nullptr;
  Int number = 0;
  Int count = 1;  // of the rounds of its stretch
  Int stride = 1;
};

Round round_at(const std::vector<Motif::Stretch>& stretches, std::uint64_t row,
               std::uint64_t rows) {
  std::uint64_t weights = 0;
  for (const Motif::Stretch& stretch : stretches) weights += stretch.weight;
  for (const Motif::Stretch* stretch = stretches.data();; ++stretch) {
    const std::uint64_t own = rows * stretch->weight / weights;
    const std::size_t width = stretch->lines.size();
    if (row < own) {
      return {&stretch->lines[row % width], row / width, (own + width - 1) / width,
              stretch->stride};
    }
    row -= own;
    rows -= own;
    weights -= stretch->weight;
  }
}

Int distance_on(const Formula& formula, const Round& round, Int reach, Rng& rng) {
  const Int j = round.number;
  const Int slope = formula.slope;
  switch (formula.curve) {
    using enum Formula::Curve;
    case kFlat:
      return 0;
    case kWalk:
      return j * round.stride;
    case kEarlier:
      return rng.between(0, j * round.stride);
    case kLine:
      return j * slope;
    case kSlow:
      return j / (slope + 1);
    case kCycle:
      return j % (slope + 1);
    case kSweep:
      return reach * j / round.count;
    case kSquare:
      return reach * j / round.count * j / round.count;
    case kHalving:
      return reach >> (j * slope % (bit_length(reach) + 1));
    case kRandom:
      break;
  }
  return rng.between(0, reach);
}

Int value_on(const Round& round, std::size_t column, Interval range) {
  const Formula& formula = round.line->formulas[column];
  Rng rng(Rng(round.line->seed + column).next() + static_cast<std::uint64_t>(round.number));
  const Int span = std::min(size_of(range) - 1, kWidestReach);
  const Int half = formula.from == Formula::From::kMiddle ? span / 2 : 0;
  Int distance =
      formula.offset + distance_on(formula, round, (span - half) >> formula.halvings, rng);
  if (formula.noise > 0) distance += rng.below(formula.noise + 1);
  distance = (half + distance) % (span + 1);
  return formula.from == Formula::From::kHigh ? range.high - distance : range.low + distance;
}

}  // namespace

class Motifs::Drawing {
 public:
  Drawing(const Motifs& motifs, const Motif& motif, std::uint64_t size)
      : motifs_(motifs),
        motif_(motif),
        grammar_(motifs.space_.editor().grammar()),
        bounds_(motifs.space_.steering().box),
        known_(bounds_),
        size_(size),
        room_(std::min(kMostValuesForRow * size_, kMostDrawnValues)) {
    while ((root_ + 1) * (root_ + 1) <= size_) ++root_;
  }

  std::optional<Row> tree() {
    Row top = row(grammar_.root, round_at(motif_.lists.at(kNoVar), 0, 1));
    return room_ >= 0 ? std::optional(std::move(top)) : std::nullopt;
  }

 private:
  Interval range_of(VarId id) const {
    Interval range = kNothing;
    for (const Range& part : grammar_[id].domain.ranges) {
      range = hull(
          range, {possible_values(part.low, known_).low, possible_values(part.high, known_).high});
    }
    range = overlap(range, bounds_.of[id]);
    return is_empty(range) ? point(bounds_.of[id].low) : range;
  }

  Int settle(VarId id, Int value) {
    known_.of[id] = point(value);
    return value;
  }

  // Of a count, or of whatever else leaves no choice.
  Int amount(VarId id) {
    const Interval range = range_of(id);
    const auto share = motif_.sizes.find(id);
    if (share == motif_.sizes.end()) return settle(id, range.low);
    const Int most = std::min(range.high, size_);
    const Int wanted[] = {most, most / 2, most / 8, root_, 1};
    return settle(id, clamped(wanted[static_cast<int>(share->second)], range));
  }

  bool has_room_for(Int values) { return (room_ -= std::min(values, kMostValues)) >= 0; }

  Row row(const Block& block, const Round& round) {
    Row values(block.slots);
    for (const Step& step : block.steps) {
      if (!step.has_value() || !has_room_for(1)) continue;
      values[step.slot] = value(step, round);
      if (const auto* edges = dynamic_cast<const EdgeList*>(step.compound.get());
          edges && room_ >= 0) {
        drop_forbidden(*edges, values[step.slot], block, values);
      }
    }
    return values;
  }

  // The repair would put random edges in the place of loops and repeated ones, and so blur the
  // shape.
  void drop_forbidden(const EdgeList& graph, Value& value, const Block& block, Row& values) const {
    if (graph.rules.forest) return;
    Sources all(static_cast<std::size_t>(value.number));
    std::iota(all.begin(), all.end(), 0);
    const std::size_t width = graph.columns.size();
    Sources lines;
    for (std::size_t at = 0; at < value.items.size(); at += width) {
      if (graph.rules.loops || value.items[at] != value.items[at + 1]) lines.push_back(at / width);
    }
    graph.rearrange(value, 1, lines, false);
    graph.rearrange(value, 0, all, false);
    const VarId count = grammar_[graph.extents[1]].link.source;
    if (count != kNoVar && count != grammar_[graph.extents[0]].link.source) {
      motifs_.space_.editor().restate(block, values, graph.extents[1], graph.extent(value, 1));
    }
  }

  Value value(const Step& step, const Round& round) {
    const VarId id = step.variable;
    if (step.kind == Step::Kind::kRepeat) return rows(step);
    if (step.kind == Step::Kind::kCompound) return items(*step.compound);
    if (step.kind == Step::Kind::kOneOf) {
      const std::size_t branch = round.line->branch % step.blocks.size();
      Value chosen{.number = branch};
      chosen.rows.push_back(row(step.blocks[branch], round));
      return chosen;
    }
    if (grammar_[id].sizing || !grammar_[id].is_free()) return {amount(id)};
    return {settle(id, value_on(round, motifs_.column_of_[id], range_of(id)))};
  }

  Value rows(const Step& step) {
    const auto count = static_cast<std::uint64_t>(clamped(amount(step.variable), {0, kMostValues}));
    const std::vector<Motif::Stretch>& stretches = motif_.lists.at(step.variable);
    const VarId index = step.repeat.index;
    Value repeat{.number = 0};
    for (std::uint64_t i = 0; i < count && room_ >= 0; ++i) {
      if (index != kNoVar) settle(index, grammar_[index].start + i);
      repeat.rows.push_back(row(step.blocks[0], round_at(stretches, i, count)));
    }
    return repeat;
  }

  Value items(const Compound& compound) {
    std::vector<Int> extents;
    extents.reserve(compound.extents.size());
    for (const VarId id : compound.extents) extents.push_back(std::max<Int>(amount(id), 0));
    const auto list = motif_.lists.find(compound.variable);
    if (list == motif_.lists.end()) return {};

    Value value{.number = 0};
    std::vector<Interval> ranges;
    if (const auto* edges = dynamic_cast<const EdgeList*>(&compound)) {
      if (!has_room_for(times(extents[1], edges->columns.size()))) return {};
      const Interval vertices = {edges->first, edges->first + std::max<Int>(extents[0], 1) - 1};
      for (const VarId id : edges->columns)
        ranges.push_back(id == kNoVar ? vertices : range_of(id));
      value.number = extents[0];
      value.items.resize(static_cast<std::size_t>(extents[1]) * ranges.size());
    } else {
      const auto product = [](Int a, Int b) { return times(a, std::max<Int>(b, 1)); };
      if (!has_room_for(std::accumulate(extents.begin(), extents.end(), Int{1}, product)))
        return {};
      ranges.push_back(range_of(compound.variable));
      for (std::size_t axis = extents.size(); axis-- > 0;) {
        compound.rearrange(value, axis, Sources(static_cast<std::size_t>(extents[axis]), kNew),
                           false);
      }
    }
    const std::size_t width = ranges.size();
    const std::size_t count = value.items.size() / width;
    for (std::size_t i = 0; i < count; ++i) {
      const Round round = round_at(list->second, i, count);
      for (std::size_t column = 0; column < width; ++column) {
        value.items[i * width + column] = value_on(round, column, ranges[column]);
      }
    }
    return value;
  }

  const Motifs& motifs_;
  const Motif& motif_;
  const Grammar& grammar_;
  const Box& bounds_;
  Box known_;  // the bounds, with the latest value of each scalar
  const Int size_;
  Int root_ = 1;
  Int room_;
};

std::optional<Input> Motifs::at(const Motif& motif, std::uint64_t size) const {
  const std::optional<Row> tree = Drawing(*this, motif, size).tree();
  return tree ? space_.repair(*tree) : std::nullopt;
}

}  // namespace gauntlet::gen
