#include "gen/edit/space.h"

#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "gen/edit/grow.h"
#include "gen/edit/mutate.h"
#include "gen/edit/tweak.h"
#include "gen/grammar/printer.h"
#include "gen/read/reader.h"
#include "gen/sample/sampler.h"
#include "gen/steer/manners.h"
#include "gen/steer/with.h"
#include "gen/tree/builder.h"

namespace gauntlet::gen {
namespace {

constexpr int kMostEditTries = 8;

Steering steered(const Description& description, const Node& recipe, const Clues* clues) {
  Steering steering = description.steering();
  if (clues != nullptr) steering.clues = *clues;
  Steerer steerer(std::move(steering));
  if (const Node* with = recipe.find("with")) apply_with(steerer, *with, 0);
  return steerer.steering();
}

Steering bounded(const Steering& steering) {
  Steerer steerer(steering);
  bound_volume(steerer);
  return steerer.steering();
}

// For the values that edits ask for. Where a range is wide, half of them follow from the others.
Steering mixed(Steering steering) {
  constexpr Int kNarrow = 16;
  for (VarId id = 0; id < steering.grammar->size(); ++id) {
    Style& style = steering.styles[id];
    const Variable& variable = (*steering.grammar)[id];
    if (style.pick != Pick::kUniform || !variable.is_free()) continue;
    const bool wide = !variable.sizing && size_of(steering.box.of[id]) > kNarrow;
    if (variable.notation.is_number()) {
      style.pick = variable.sizing ? Pick::kAnySize : Pick::kMixed;
    } else if (wide) {
      style.pick = Pick::kClasses;
    }
    if (wide) style.related = Style::kWhole / 2;
    steering.varied |= wide;
  }
  return steering;
}

}  // namespace

struct InputSpace::State {
  // The steerings for one scope.
  struct Scaled {
    Steering plain;
    Steering mixed;
  };

  State(Description described, const Node& recipe, const Clues* clues)
      : description(std::move(described)),
        unbounded(steered(description, recipe, clues)),
        base(bounded(unbounded)),
        editor(*base.grammar),
        largest(static_cast<std::uint64_t>(std::min(largest_extent(base), kMostValues))) {}

  std::shared_ptr<const Scaled> at(Scope scope) const {
    constexpr std::size_t kMostKept = 256;
    scope.scale = std::min(scope.scale, largest);
    const std::lock_guard lock(mutex);
    if (const auto found = scopes.find(scope); found != scopes.end()) return found->second;
    if (scopes.size() == kMostKept) scopes.clear();
    Scaled scaled{base};
    Steering& plain = scaled.plain;
    plain.preferred = scope.scale < largest ? scaled_box(base, scope.scale, scope.rows) : base.box;
    if (scope.light) plain.preferred = lightened(*base.grammar, plain.preferred);
    plain.varied = scope.light;
    scaled.mixed = mixed(plain);
    return scopes[scope] = std::make_shared<const Scaled>(std::move(scaled));
  }

  std::optional<Input> read(std::string text, Violation* violation) const {
    const Grammar& grammar = description.grammar();
    TreeBuilder builder;
    Record record(grammar);
    const std::optional<Violation> fault =
        Reader(grammar, record, Scanner(text), &builder, nullptr).read();
    if (!fault) return Input(builder.take(), std::move(text));
    if (violation != nullptr) *violation = *fault;
    return std::nullopt;
  }

  // Where branches look alike, only reading tells what a text means.
  template <typename Make>
  std::optional<Input> build(const Make& make) const {
    Printer printer(*base.grammar);
    TreeBuilder builder(&printer);
    if (!make(builder)) return std::nullopt;
    if (base.grammar->ambiguous) return read(printer.take(), nullptr);
    return Input(builder.take(), printer.take());
  }

  Input sample(const Steering& steering, Rng& rng) const {
    constexpr int kMostTries = 100;
    for (int i = 0; i < kMostTries; ++i) {
      std::optional<Input> input = build([&](Sink& sink) {
        Sampler::sample(steering, rng, sink);
        return true;
      });
      if (input) return *input;
    }
    throw UserError(base.grammar->at,
                    "generated inputs do not read back: give each branch of "
                    "'one_of' a first line that tells it from what else may come");
  }

  std::optional<Input> repair(const Steering& steering, const Row& tree, Fill fill,
                              Rng& rng) const {
    return build([&](Sink& sink) { return Sampler::repair(steering, tree, fill, rng, sink); });
  }

  // `edit` is false if there is no point in trying.
  template <typename Edit>
  std::optional<Input> edited(const Input& input, Scope scope, Rng& rng, const Edit& edit) const {
    const std::shared_ptr<const Scaled> scaled = at(scope);
    for (int i = 0; i < kMostEditTries; ++i) {
      Row tree = input.tree();
      if (!edit(tree, scaled->mixed.preferred)) break;
      std::optional<Input> result = repair(scaled->mixed, tree, Fill::kRandom, rng);
      if (result && result->text() != input.text()) return result;
    }
    return std::nullopt;
  }

  Description description;
  Steering unbounded;  // for shrinking an input from a file, which may be of any size
  Steering base;
  Editor editor;
  std::uint64_t largest;
  mutable std::mutex mutex;
  mutable std::map<Scope, std::shared_ptr<const Scaled>> scopes;
};

InputSpace::InputSpace(const Description& description, const Node& recipe, const Clues* clues)
    : state_(std::make_shared<const State>(description, recipe, clues)) {}

std::uint64_t InputSpace::largest_scale() const { return state_->largest; }

const Editor& InputSpace::editor() const { return state_->editor; }

const Steering& InputSpace::steering() const { return state_->base; }

std::optional<Input> InputSpace::read(std::string text, Violation* violation) const {
  return state_->read(std::move(text), violation);
}

Input InputSpace::sample(Scope scope, Rng& rng) const {
  const std::uint64_t manner = rng.next();
  return sample(scope, manner, rng);
}

Input InputSpace::sample(Scope scope, std::uint64_t manner, Rng& rng) const {
  Steering steering = state_->at(scope)->plain;
  vary(steering, std::min(scope.scale, state_->largest), manner);
  return state_->sample(steering, rng);
}

Input InputSpace::sample_uniform(Scope scope, Rng& rng) const {
  return state_->sample(state_->at(scope)->plain, rng);
}

Input InputSpace::mutate(const Input& input, Rng& rng, Scope scope) const {
  const auto edit = [&](Row& tree, const Box& sizes) {
    mutate_tree(state_->editor, tree, sizes, scope.scale != Scope::kAnyScale, rng);
    return true;
  };
  return state_->edited(input, scope, rng, edit).value_or(input);
}

Input InputSpace::tweak(const Input& input, Rng& rng, Scope scope) const {
  const auto edit = [&](Row& tree, const Box& bounds) {
    return tweak_tree(state_->editor, tree, bounds, rng);
  };
  std::optional<Input> result = state_->edited(input, scope, rng, edit);
  return result ? std::move(*result) : mutate(input, rng, scope);
}

Input InputSpace::fill(const Input& input, VarId id, Int value) const {
  Row tree = input.tree();
  for (const Editor::Site& site : state_->editor.sites(tree)) {
    const Notation& notation = state_->editor.grammar()[site.variable].notation;
    if (id == kNoVar ? notation.form == Notation::Form::kInteger : site.variable == id) {
      *site.value = value;
    }
  }
  Rng rng(0);
  return state_->repair(state_->at({})->mixed, tree, Fill::kRandom, rng).value_or(input);
}

Input InputSpace::magnify(const Input& input, Rng& rng) const {
  const auto edit = [&](Row& tree, const Box& bounds) {
    return magnify_tree(state_->editor, tree, bounds, rng);
  };
  return state_->edited(input, {}, rng, edit).value_or(input);
}

Input InputSpace::approach(const Input& input, const Input& goal, Rng& rng) const {
  const auto edit = [&](Row& tree, const Box&) {
    return approach_tree(state_->editor, tree, goal.tree(), rng);
  };
  const Input between = state_->edited(input, {}, rng, edit).value_or(input);
  return between.text() == goal.text() ? input : between;
}

Input InputSpace::splice(const Input& first, const Input& second, Rng& rng, Scope scope) const {
  const auto edit = [&](Row& tree, const Box& sizes) {
    splice_trees(state_->editor, tree, second.tree(), sizes, rng);
    return true;
  };
  return state_->edited(first, scope, rng, edit).value_or(first);
}

Input InputSpace::tile(const Input& input, Scope scope) const {
  const std::shared_ptr<const State::Scaled> scaled = state_->at(scope);
  Row tree = input.tree();
  tile_tree(state_->editor, tree, scaled->plain.preferred);
  Rng rng(0);
  return state_->repair(scaled->plain, tree, Fill::kRandom, rng).value_or(input);
}

std::vector<Input> InputSpace::neighbours(const Input& input, Scope scope) const {
  const std::shared_ptr<const State::Scaled> scaled = state_->at(scope);
  std::vector<Input> inputs;
  std::set<std::string> seen = {input.text()};
  Rng rng(0);
  for (const Row& tree : neighbour_trees(state_->editor, input.tree(), scaled->mixed.preferred)) {
    const std::optional<Input> next = state_->repair(scaled->mixed, tree, Fill::kRandom, rng);
    if (next && seen.insert(next->text()).second) inputs.push_back(*next);
  }
  return inputs;
}

std::optional<Input> InputSpace::grow(const Input& input, Growth growth, const Steering& layout,
                                      std::uint64_t seed) const {
  Row tree = input.tree();
  grow_tree(state_->editor, tree, layout.box, growth);
  Steering varied = layout;
  varied.varied = true;
  Rng rng(seed);
  return state_->repair(varied, tree, Fill::kRandom, rng);
}

std::optional<Input> InputSpace::pack(std::span<const Input> inputs) const {
  Rng rng(0);
  return state_->repair(state_->base, joined_rows(state_->editor, inputs), Fill::kRandom, rng);
}

std::optional<Input> InputSpace::repair(const Row& tree) const {
  Rng rng(0);
  return state_->repair(state_->unbounded, tree, Fill::kSimplest, rng);
}

Input InputSpace::sample(const Steering& steering, Rng& rng) const {
  return state_->sample(steering, rng);
}

Input InputSpace::stir(const Input& input, const Steering& layout, Rng& rng) const {
  Row tree = input.tree();
  if (rng.one_in(4) || !tweak_tree(state_->editor, tree, layout.box, rng))
    mutate_tree(state_->editor, tree, layout.box, false, rng);
  return state_->repair(layout, tree, Fill::kRandom, rng).value_or(input);
}

Steering InputSpace::layout_of(const Input& input, Steering steering) const {
  Row tree = input.tree();
  const Block& root = state_->editor.grammar().root;
  for (const Step& step : root.steps) {
    const Editor::Dimension dimension = state_->editor.dimension_at(root, tree, step);
    if (dimension.size != kNoVar) steering.box.of[dimension.size] = point(dimension.count);
  }
  return steering;
}

}  // namespace gauntlet::gen
