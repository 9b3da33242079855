#include "gen/edit/editor.h"

#include <deque>
#include <utility>

#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

// The value that a position in a dimension gives to its first one.
Int first_position(const Variable& index) {
  const Expr& low = index.domain.ranges.front().low;
  if (low.is_constant() && low.terms.back().number >= 1) return 1;
  return index.link.offset < 0 ? 0 : 1;
}

// The sources of an extent of slope * n + offset, whose last positions go with those of n.
Sources stretched(const Sources& sources, const Link& link) {
  if (link.slope == 1 && link.offset == 0) return sources;
  Sources result;
  for (Int place = 0; place < link.slope * Int{sources.size()} + link.offset; ++place) {
    const Int past = place - link.offset;
    const std::size_t source = past < 0 ? 0 : sources[static_cast<std::size_t>(past / link.slope)];
    const Int old = past < 0 ? place : Int{source} * link.slope + link.offset + past % link.slope;
    result.push_back(source == kNew || old < 0 ? kNew : static_cast<std::size_t>(old));
  }
  return result;
}

void gather_rows(std::vector<Row>& rows, const Sources& sources) {
  std::vector<Row> result(sources.size());
  Sources moved_to(rows.size(), kNew);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::size_t source = sources[i];
    if (source >= rows.size()) continue;
    if (moved_to[source] == kNew) {
      result[i] = std::move(rows[source]);
      moved_to[source] = i;
    } else {
      result[i] = result[moved_to[source]];
    }
  }
  rows = std::move(result);
}

}  // namespace

class Editor::Rearrangement {
 public:
  Rearrangement(const Editor& editor, const Dimension& dimension, const Sources& sources,
                Options options)
      : editor_(editor),
        grammar_(editor.grammar_),
        dimension_(dimension),
        sources_(sources),
        options_(options) {}

  void apply(const Block& block, Row& row) {
    for (const Step& step : block.steps) {
      if (!step.has_value() || row.empty() || row[step.slot].number == kFresh) continue;
      Value& value = row[step.slot];
      if (step.kind == Step::Kind::kScalar) renumber(step.variable, value.number);
      if (step.kind == Step::Kind::kCompound) compound(*step.compound, value, block, row);
      if (step.kind == Step::Kind::kRepeat && follows(step.variable)) {
        gather_rows(value.rows, sources_of(step.variable));
      }
      for (Row& inner : value.rows) apply(block_of(step, value), inner);
    }
  }

 private:
  bool follows(VarId extent) const {
    return extent == dimension_.size || grammar_[extent].link.source == dimension_.size;
  }

  Sources sources_of(VarId extent) const {
    return extent == dimension_.size ? sources_ : stretched(sources_, grammar_[extent].link);
  }

  void compound(const Compound& compound, Value& value, const Block& block, Row& row) {
    bool changed = false;
    for (std::size_t axis = 0; axis < compound.extents.size(); ++axis) {
      const VarId extent = compound.extents[axis];
      if (follows(extent)) {
        compound.rearrange(value, axis, sources_of(extent), options_.merge);
        changed = true;
      } else if (changed && grammar_[compound.variable].role == Role::kStructure) {
        editor_.restate(block, row, extent, compound.extent(value, axis));
      }
    }
    if (std::ranges::none_of(compound.elements, [&](VarId id) { return is_index(id); })) return;
    for (std::size_t place = 0; place < value.items.size(); ++place) {
      renumber(compound.item_variable(place), value.items[place]);
    }
  }

  bool is_index(VarId id) const {
    return options_.renumber && id != kNoVar && grammar_[id].link.source == dimension_.size;
  }

  // An index of a deleted position moves to the kept one before it.
  void renumber(VarId id, Int& value) {
    if (!is_index(id) || value == kFresh) return;
    if (targets_.empty()) {
      targets_.assign(dimension_.count + 1, kNew);
      for (std::size_t i = sources_.size(); i-- > 0;) {
        if (sources_[i] < dimension_.count) targets_[sources_[i]] = i;
      }
      targets_.back() = sources_.size();
      for (std::size_t old = 0; old < dimension_.count; ++old) {
        if (targets_[old] == kNew) targets_[old] = old == 0 ? 0 : targets_[old - 1];
      }
    }
    const Int first = first_position(grammar_[id]);
    if (value >= first && value - first < Int{targets_.size()}) {
      value = first + targets_[static_cast<std::size_t>(value - first)];
    }
  }

  const Editor& editor_;
  const Grammar& grammar_;
  const Dimension& dimension_;
  const Sources& sources_;
  Options options_;
  Sources targets_;  // by old position
};

Editor::Editor(const Grammar& grammar)
    : grammar_(grammar),
      is_linked_(grammar.variables.size()),
      has_contents_(grammar.variables.size()) {
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    const VarId source = variable.link.source;
    if (source != kNoVar) is_linked_[source] = grammar[source].sizing && grammar[source].is_free();
    if (variable.role == Role::kExtent) has_contents_[source != kNoVar ? source : id] = true;
  }
}

Editor::Dimension Editor::dimension_at(const Block& block, Row& row, const Step& step) const {
  constexpr Int kMostBareIndices = 1 << 20;
  if (!step.has_value() || step.kind == Step::Kind::kOneOf) return {};
  const Value& value = row[step.slot];
  if (value.number == kFresh) return {};
  const VarId id = step.compound ? step.compound->extents[0] : step.variable;
  if (step.kind != Step::Kind::kScalar) {
    if (grammar_[id].domain.is_exact()) return {};
    return {&block, &row, &step, id, step.compound ? value.items.size() : value.rows.size()};
  }
  if (!is_linked_[id] || value.number < 0 ||
      value.number > (has_contents_[id] ? kMostHeldValues : kMostBareIndices)) {
    return {};
  }
  return {&block, &row, &step, id, static_cast<std::size_t>(value.number)};
}

std::vector<Editor::Dimension> Editor::dimensions(Row& tree) const {
  std::vector<Dimension> found;
  std::deque<std::pair<const Block*, Row*>> rows = {{&grammar_.root, &tree}};
  for (; !rows.empty(); rows.pop_front()) {
    const auto [block, row] = rows.front();
    for (const Step& step : block->steps) {
      if (!step.has_value() || row->empty()) continue;
      const Dimension dimension = dimension_at(*block, *row, step);
      if (dimension.size != kNoVar) found.push_back(dimension);
      Value& value = (*row)[step.slot];
      for (Row& inner : value.rows) rows.emplace_back(&block_of(step, value), &inner);
    }
  }
  return found;
}

void Editor::collect(const Block& block, Row& row, std::vector<Site>& found) const {
  for (const Step& step : block.steps) {
    if (!step.has_value() || row.empty()) continue;
    Value& value = row[step.slot];
    if (step.kind == Step::Kind::kScalar && grammar_[step.variable].is_free() &&
        dimension_at(block, row, step).size == kNoVar) {
      found.push_back({&value.number, step.variable});
    }
    for (std::size_t place = 0; place < value.items.size(); ++place) {
      const VarId id = step.compound->item_variable(place);
      if (id != kNoVar && grammar_[id].is_free()) found.push_back({&value.items[place], id});
    }
    for (Row& inner : value.rows) collect(block_of(step, value), inner, found);
  }
}

std::vector<Editor::Site> Editor::sites(Row& tree) const {
  std::vector<Site> found;
  collect(grammar_.root, tree, found);
  return found;
}

void Editor::rearrange(const Dimension& dimension, const Sources& sources, Options options) const {
  Rearrangement(*this, dimension, sources, options).apply(*dimension.block, *dimension.row);
  if (dimension.step->kind == Step::Kind::kScalar) {
    (*dimension.row)[dimension.step->slot].number = sources.size();
  }
}

void Editor::restate(const Block& block, Row& row, VarId extent, std::size_t size) const {
  const Link& link = grammar_[extent].link;
  for (const Step& step : block.steps) {
    if (step.kind == Step::Kind::kScalar && step.variable == link.source) {
      row[step.slot].number = floor_divide(Int{size} - link.offset, link.slope);
    }
  }
}

}  // namespace gauntlet::gen
