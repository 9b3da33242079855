#include "gen/steer/styles.h"

#include <array>

namespace gauntlet::gen {
namespace {

template <typename T, std::size_t N>
T any_of(const std::array<T, N>& choices, Rng& rng) {
  return choices[rng.below(N)];
}

constexpr std::array kThemes = {Pick::kUniform,  Pick::kUniform, Pick::kSmall,
                                Pick::kSmall,    Pick::kSmall,   Pick::kLarge,
                                Pick::kExtremes, Pick::kAnySize, Pick::kMixed};
constexpr std::array kSizePicks = {Pick::kUniform, Pick::kUniform, Pick::kMax};
constexpr std::array kSpreads = {1, 2, 3, 5, 10, 30};
constexpr std::array<std::uint64_t, 4> kWeights = {1, 1, 4, 16};
constexpr std::array kSplits = {Split::kRandom, Split::kRandom, Split::kEven, Split::kOne};

}  // namespace

void vary_styles(Steering& steering, Rng& rng) {
  const Grammar& grammar = *steering.grammar;
  const Pick theme = any_of(kThemes, rng);
  const int spread = any_of(kSpreads, rng);
  const bool together = !rng.one_in(3);
  const bool weighted = rng.one_in(3);
  steering.phased = !steering.keep_shapes && rng.one_in(10);
  for (VarId id = 0; id < grammar.size(); ++id) {
    const Variable& variable = grammar[id];
    Style& style = steering.styles[id];
    if (style != Style{}) continue;
    if (variable.role == Role::kBranch) {
      if (weighted && !steering.keep_shapes) style.weight = any_of(kWeights, rng);
    } else if (variable.sizing) {
      style.pick = variable.loops.empty() ? any_of(kSizePicks, rng) : Pick::kUniform;
      style.split = any_of(kSplits, rng);
    } else if (variable.link.source != kNoVar && !variable.distinct) {
      style.pick = rng.one_in(5) ? Pick::kExtremes : Pick::kUniform;
    } else if (variable.is_free() || !variable.shapes.empty()) {
      style.pick = together ? theme : any_of(kThemes, rng);
      style.spread = variable.notation.is_number() ? spread : 1 + spread % 2;
      const std::uint64_t rarity = variable.role == Role::kStructure ? 2
                                   : variable.role == Role::kElement ? 4
                                                                     : 8;
      if (!variable.shapes.empty() && rng.one_in(rarity)) style.shape = rng.pick(variable.shapes);
    }
  }
}

}  // namespace gauntlet::gen
