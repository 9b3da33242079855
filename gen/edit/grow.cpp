#include "gen/edit/grow.h"

namespace gauntlet::gen {
namespace {

std::size_t source_of(std::size_t place, std::size_t size, std::size_t old, Growth growth) {
  if (old == 0) return kNew;
  if (size <= old) return place;
  const std::size_t added = size - old;
  switch (growth) {
    case Growth::kTiled:
      return place % old;
    case Growth::kStretched:
      return place * old / size;
    case Growth::kLastRepeated:
      return std::min(place, old - 1);
    case Growth::kMiddleRepeated:
      return place > old / 2 + added ? place - added : std::min(place, old / 2);
    default:
      return place >= added ? place - added : growth == Growth::kPadded ? kNew : 0;
  }
}

void grow_row(const Editor& editor, const Block& block, Row& row, const Box& sizes, Growth growth) {
  for (const Step& step : block.steps) {
    if (!step.has_value() || row.empty()) continue;
    const Editor::Dimension dimension = editor.dimension_at(block, row, step);
    if (dimension.size != kNoVar && is_point(sizes.of[dimension.size])) {
      Sources sources(static_cast<std::size_t>(std::max<Int>(sizes.of[dimension.size].low, 0)));
      for (std::size_t i = 0; i < sources.size(); ++i) {
        sources[i] = source_of(i, sources.size(), dimension.count, growth);
      }
      editor.rearrange(dimension, sources, {});
    }
    Value& value = row[step.slot];
    for (Row& inner : value.rows) grow_row(editor, block_of(step, value), inner, sizes, growth);
  }
}

}  // namespace

void grow_tree(const Editor& editor, Row& tree, const Box& sizes, Growth growth) {
  grow_row(editor, editor.grammar().root, tree, sizes, growth);
}

const Step* sole_repeat(const Grammar& grammar) {
  std::vector<const Step*> steps;
  for (const Step& step : grammar.root.steps) {
    if (step.has_value()) steps.push_back(&step);
  }
  if (steps.empty() || steps.size() > 2 || steps.back()->kind != Step::Kind::kRepeat)
    return nullptr;
  const Variable& count = grammar[steps.back()->variable];
  const bool counted = steps.size() == 2 && steps[0]->kind == Step::Kind::kScalar &&
                       count.link.source == steps[0]->variable;
  return counted || (steps.size() == 1 && count.is_free()) ? steps.back() : nullptr;
}

Row joined_rows(const Editor& editor, std::span<const Input> inputs) {
  const Step& repeat = *sole_repeat(editor.grammar());
  Row tree = inputs.front().tree();
  std::vector<Row>& rows = tree[repeat.slot].rows;
  for (const Input& input : inputs.subspan(1)) {
    const std::vector<Row>& more = input.tree()[repeat.slot].rows;
    rows.insert(rows.end(), more.begin(), more.end());
  }
  editor.restate(editor.grammar().root, tree, repeat.variable, rows.size());
  return tree;
}

}  // namespace gauntlet::gen
