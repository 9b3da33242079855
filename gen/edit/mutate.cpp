#include "gen/edit/mutate.h"

#include <numeric>
#include <utility>

#include "gen/grammar/compound.h"

namespace gauntlet::gen {
namespace {

std::size_t size_limit(const Box& sizes, VarId id) {
  return static_cast<std::size_t>(clamped(sizes.of[id].high, {0, kMostHeldValues}));
}

class Mutator {
 public:
  Mutator(const Editor& editor, const Box& sizes, bool to_full_length, Rng& rng)
      : editor_(editor),
        grammar_(editor.grammar()),
        sizes_(sizes),
        to_full_length_(to_full_length),
        rng_(rng) {}

  // Picks one step of the row by weight, and edits it or goes down into it.
  void edit(const Block& block, Row& row) {
    if (row.empty()) return;
    std::uint64_t total = 0;
    for (const Step& step : block.steps) total += weight(block, row, step);
    if (total == 0) return;
    std::uint64_t ticket = rng_.below(total);
    const Step* step = block.steps.data();
    for (; ticket >= weight(block, row, *step); ++step) ticket -= weight(block, row, *step);

    Value& value = row[step->slot];
    const Editor::Dimension dimension = editor_.dimension_at(block, row, *step);
    if (dimension.size != kNoVar &&
        (step->kind == Step::Kind::kScalar || dimension.count == 0 || rng_.one_in(3))) {
      resize(dimension);
    } else if (step->kind == Step::Kind::kScalar) {
      scalar(*step, row);
    } else if (step->compound) {
      step->compound->mutate(value, rng_);
    } else if (step->kind == Step::Kind::kRepeat) {
      rows(step->blocks[0], value.rows);
    } else if (rng_.one_in(4)) {
      value = {};
    } else {
      edit(block_of(*step, value), value.rows[0]);
    }
  }

 private:
  std::uint64_t weight(const Block& block, Row& row, const Step& step) const {
    if (!step.has_value() || row[step.slot].number == kFresh) return 0;
    const Value& value = row[step.slot];
    if (editor_.dimension_at(block, row, step).size != kNoVar)
      return step.kind == Step::Kind::kScalar ? 3 : 9;
    if (step.kind == Step::Kind::kScalar) return grammar_[step.variable].is_free() ? 2 : 0;
    return value.items.empty() && value.rows.empty() ? 0 : 6;
  }

  void scalar(const Step& step, Row& row) {
    Int& number = row[step.slot].number;
    const Value& other = row[rng_.below(row.size())];
    if (grammar_[step.variable].sizing) {
      number = kFresh;
    } else if (rng_.one_in(8) && other.number != number) {
      number = other.number;
    } else {
      number = nudged(number, rng_);
    }
  }

  // Much happens at the end of an input, where nothing comes to undo it.
  std::size_t place_in(std::size_t count) { return rng_.one_in(4) ? count - 1 : rng_.below(count); }

  void rows(const Block& body, std::vector<Row>& all) {
    if (all.empty()) return;
    Row& row = all[place_in(all.size())];
    Row& other = all[rng_.below(all.size())];
    switch (rng_.below(10)) {
      case 0:
      case 1:
        row.clear();
        break;
      case 2:
        row.swap(other);
        break;
      case 3:
        if (&row == &other || row.empty() || other.empty()) return edit(body, row);
        if (rng_.one_in(2)) {
          row = other;
        } else {
          const std::size_t slot = rng_.below(row.size());
          row[slot] = other[slot];
        }
        break;
      default:
        edit(body, row);
    }
  }

  void resize(const Editor::Dimension& dimension) {
    const std::size_t count = dimension.count;
    const std::size_t most = std::max(count, size_limit(sizes_, dimension.size));
    const auto least =
        static_cast<std::size_t>(clamped(sizes_.of[dimension.size].low, {0, Int{count}}));
    Sources sources(count);
    std::iota(sources.begin(), sources.end(), 0);
    const std::size_t start = count == 0 ? 0 : rng_.below(count);
    const std::size_t length =
        count == 0 || !rng_.one_in(3)
            ? 1
            : 1 + rng_.below(std::min<std::size_t>(count - start, 2 << rng_.below(8)));
    const auto anywhere = [&] { return sources.begin() + place_in(sources.size() + 1); };
    const auto from = sources.begin() + start;
    const Sources block = count == 0 ? Sources() : Sources(from, from + length);
    switch (count == 0 ? 0 : rng_.below(12)) {
      case 0:
      case 1:
      case 2:
        sources.insert(anywhere(), length, kNew);
        break;
      case 3:
      case 4:
      case 5:
        sources.erase(from, from + length);
        break;
      case 6:
      case 7:
        sources.insert(anywhere(), block.begin(), block.end());
        break;
      case 8:
        sources.erase(from, from + length);
        sources.insert(anywhere(), block.begin(), block.end());
        break;
      case 9:
      case 10:
        sources.resize(start + 1);
        break;
      default:
        sources.resize(to_full_length_ && rng_.one_in(2) ? most : std::min(most, 2 * count));
        for (std::size_t i = start; i < sources.size(); ++i)
          sources[i] = block[(i - start) % length];
    }
    if (sources.size() > most) {
      const auto surplus = sources.size() - most;
      const auto cut = rng_.one_in(2) ? sources.begin() : sources.end() - surplus;
      sources.erase(cut, cut + surplus);
    }
    sources.resize(std::max(sources.size(), least), kNew);
    editor_.rearrange(dimension, sources, {.merge = rng_.one_in(2)});
  }

  const Editor& editor_;
  const Grammar& grammar_;
  const Box& sizes_;
  bool to_full_length_;
  Rng& rng_;
};

// The same two cuts serve all values, so that those of one size stay of one size.
struct Cuts {
  static constexpr std::size_t kWhole = 1 << 16;

  std::size_t first;
  std::size_t second;

  // Lists of a fixed size are cut at one place.
  template <typename T>
  void apply(std::vector<T>& head, const std::vector<T>& tail, bool fixed, std::size_t most) const {
    const auto at = [&](std::size_t size, std::size_t share) {
      return (size + 1) * share / kWhole;
    };
    head.resize(at(head.size(), first));
    const std::size_t from = std::min(tail.size(), fixed ? head.size() : at(tail.size(), second));
    head.insert(head.end(), tail.begin() + from, tail.end());
    head.resize(std::min(head.size(), most));
  }
};

}  // namespace

void mutate_tree(const Editor& editor, Row& tree, const Box& sizes, bool to_full_length, Rng& rng) {
  Mutator mutator(editor, sizes, to_full_length, rng);
  do {
    mutator.edit(editor.grammar().root, tree);
  } while (rng.one_in(4));
}

void splice_trees(const Editor& editor, Row& first, const Row& second, const Box& sizes, Rng& rng) {
  const Block& root = editor.grammar().root;
  Cuts cuts{};
  cuts.first = rng.below(Cuts::kWhole);
  cuts.second = rng.below(Cuts::kWhole);
  for (const Step& step : root.steps) {
    if (step.kind != Step::Kind::kRepeat && !step.compound) continue;
    Value& head = first[step.slot];
    const Value& tail = second[step.slot];
    if (!step.compound) {
      const std::size_t most = std::max(head.rows.size(), size_limit(sizes, step.variable));
      cuts.apply(head.rows, tail.rows, is_point(sizes.of[step.variable]), most);
      editor.restate(root, first, step.variable, head.rows.size());
      continue;
    }
    const Compound& compound = *step.compound;
    if (compound.extent(head, 0) != head.items.size() || compound.extents.size() > 1) {
      // Only values of the same measurements can be laid over each other.
      if (head.number == tail.number && head.items.size() == tail.items.size()) {
        cuts.apply(head.items, tail.items, true, tail.items.size());
      }
      continue;
    }
    const VarId length = compound.extents[0];
    const std::size_t most = std::max(head.items.size(), size_limit(sizes, length));
    cuts.apply(head.items, tail.items, is_point(sizes.of[length]), most);
    editor.restate(root, first, length, head.items.size());
  }
}

void tile_tree(const Editor& editor, Row& tree, const Box& sizes) {
  const Block& root = editor.grammar().root;
  for (const Step& step : root.steps) {
    const Editor::Dimension dimension = editor.dimension_at(root, tree, step);
    if (dimension.count == 0 || !editor.has_contents(dimension.size)) continue;
    Sources sources(std::max(dimension.count, size_limit(sizes, dimension.size)));
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = i % dimension.count;
    editor.rearrange(dimension, sources, {.renumber = false});
  }
}

}  // namespace gauntlet::gen
