#include "gen/edit/space.h"

#include <map>
#include <mutex>
#include <utility>

#include "gen/edit/mutate.h"
#include "gen/grammar/printer.h"
#include "gen/read/reader.h"
#include "gen/sample/sampler.h"
#include "gen/steer/styles.h"
#include "gen/steer/with.h"
#include "gen/tree/builder.h"

namespace gauntlet::gen {
namespace {

constexpr int kMostEditTries = 8;

Steering steered(const Description& description, const Node& recipe) {
  Steerer steerer(description.steering());
  if (const Node* with = recipe.find("with")) apply_with(steerer, *with, 0);
  return steerer.steering();
}

Steering bounded(const Steering& steering) {
  Steerer steerer(steering);
  bound_volume(steerer);
  return steerer.steering();
}

}  // namespace

struct InputSpace::State {
  // The steerings for one scale.
  struct Scaled {
    Steering plain;
    Steering mixed;  // for the values that edits ask for
  };

  State(Description described, const Node& recipe)
      : description(std::move(described)),
        unbounded(steered(description, recipe)),
        base(bounded(unbounded)),
        editor(*base.grammar),
        largest(static_cast<std::uint64_t>(std::min(largest_extent(base), kMostValues))) {}

  std::shared_ptr<const Scaled> at(std::uint64_t scale) const {
    constexpr std::size_t kMostKept = 256;
    scale = std::min(scale, largest);
    const std::lock_guard lock(mutex);
    if (const auto found = scales.find(scale); found != scales.end()) return found->second;
    if (scales.size() == kMostKept) scales.clear();
    Scaled scaled{base};
    scaled.plain.preferred = scale < largest ? scaled_box(base, scale) : base.box;
    scaled.mixed = scaled.plain;
    for (VarId id = 0; id < base.grammar->size(); ++id) {
      Style& style = scaled.mixed.styles[id];
      const Variable& variable = (*base.grammar)[id];
      if (style.pick == Pick::kUniform && variable.notation.is_number()) {
        style.pick = variable.sizing ? Pick::kAnySize : Pick::kMixed;
      }
    }
    return scales[scale] = std::make_shared<const Scaled>(std::move(scaled));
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

  template <typename Edit>
  Input edited(const Input& input, std::uint64_t scale, Rng& rng, const Edit& edit) const {
    const std::shared_ptr<const Scaled> scaled = at(scale);
    for (int i = 0; i < kMostEditTries; ++i) {
      Row tree = input.tree();
      edit(tree, scaled->mixed.preferred);
      std::optional<Input> result = repair(scaled->mixed, tree, Fill::kRandom, rng);
      if (result && result->text() != input.text()) return std::move(*result);
    }
    return input;
  }

  Description description;
  Steering unbounded;  // for shrinking an input from a file, which may be of any size
  Steering base;
  Editor editor;
  std::uint64_t largest;
  mutable std::mutex mutex;
  mutable std::map<std::uint64_t, std::shared_ptr<const Scaled>> scales;
};

InputSpace::InputSpace(const Description& description, const Node& recipe)
    : state_(std::make_shared<const State>(description, recipe)) {}

std::uint64_t InputSpace::largest_scale() const { return state_->largest; }

const Editor& InputSpace::editor() const { return state_->editor; }

std::optional<Input> InputSpace::read(std::string text, Violation* violation) const {
  return state_->read(std::move(text), violation);
}

Input InputSpace::sample(std::uint64_t scale, Rng& rng) const {
  Steering steering = state_->at(scale)->plain;
  vary_styles(steering, rng);
  return state_->sample(steering, rng);
}

Input InputSpace::sample_uniform(std::uint64_t scale, Rng& rng) const {
  return state_->sample(state_->at(scale)->plain, rng);
}

Input InputSpace::mutate(const Input& input, Rng& rng, std::uint64_t scale) const {
  return state_->edited(input, scale, rng, [&](Row& tree, const Box& sizes) {
    mutate_tree(state_->editor, tree, sizes, scale != kAnyScale, rng);
  });
}

Input InputSpace::splice(const Input& first, const Input& second, Rng& rng,
                         std::uint64_t scale) const {
  return state_->edited(first, scale, rng, [&](Row& tree, const Box& sizes) {
    splice_trees(state_->editor, tree, second.tree(), sizes, rng);
  });
}

Input InputSpace::tile(const Input& input, std::uint64_t scale) const {
  const std::shared_ptr<const State::Scaled> scaled = state_->at(scale);
  Row tree = input.tree();
  tile_tree(state_->editor, tree, scaled->plain.preferred);
  Rng rng(0);
  return state_->repair(scaled->plain, tree, Fill::kRandom, rng).value_or(input);
}

std::optional<Input> InputSpace::repair(const Row& tree) const {
  Rng rng(0);
  return state_->repair(state_->unbounded, tree, Fill::kSimplest, rng);
}

}  // namespace gauntlet::gen
