#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "gen/description/description.h"
#include "gen/expression/expr.h"
#include "gen/random/rng.h"
#include "gen/tree/input.h"

namespace gauntlet::gen {

class Editor;
enum class Growth;
struct Clues;

// How large an input may be. These are soft limits: each holds where the description allows.
struct Scope {
  static constexpr std::uint64_t kAnyScale = UINT64_MAX;

  std::uint64_t scale = kAnyScale;  // of every count and length; 1 gives the smallest layouts
  std::uint64_t rows = 0;           // of the counts of queries, edges and sub-tests, if it is more
  bool light = false;  // numbers stay near 0, so that no program's time can grow with them

  auto operator<=>(const Scope&) const = default;
};

// The inputs that a description allows, within a recipe's `with`: what search and hunt move in.
// Every Input that it returns is valid. It is immutable, cheap to copy and safe to share among
// threads, and its results depend on the arguments and the Rng alone.
class InputSpace {
 public:
  explicit InputSpace(const Description& description, const Node& recipe = Node::map(),
                      const Clues* clues = nullptr);

  // The scale that leaves every size free.
  std::uint64_t largest_scale() const;

  // Any valid text, also one outside the `with`. Otherwise nothing, and why in `violation`.
  std::optional<Input> read(std::string text, Violation* violation = nullptr) const;

  // A fresh input in which each variable has a style: tiny values, one narrow window, round
  // numbers, an earlier array rearranged, ... A description that no input fits is a UserError.
  Input sample(Scope scope, Rng& rng) const;
  // The same in the styles that `manner` stands for, which can so be had again at another size.
  Input sample(Scope scope, std::uint64_t manner, Rng& rng) const;
  // Without styles: every choice is uniform.
  Input sample_uniform(Scope scope, Rng& rng) const;

  // One in a steering that comes from steering().
  Input sample(const Steering& steering, Rng& rng) const;

  // Where no edit can be repaired into another valid input, these return the input itself.

  // One or a few random edits: change, copy or swap values and cells; insert, delete, replace,
  // duplicate or move rows; end early; repeat a block.
  Input mutate(const Input& input, Rng& rng, Scope scope = {}) const;
  // One value changed, mostly by one or to tie with others.
  Input tweak(const Input& input, Rng& rng, Scope scope = {}) const;
  // With every value of one variable, or of all integers for kNoVar, as near to `value` as can be.
  Input fill(const Input& input, VarId id, Int value) const;
  // Its numbers made large, with their ties and order kept.
  Input magnify(const Input& input, Rng& rng) const;
  // Halfway to an input of the same layout; the input itself once they are one step apart.
  Input approach(const Input& input, const Input& goal, Rng& rng) const;
  // The start of `first` with the end of `second`.
  Input splice(const Input& first, const Input& second, Rng& rng, Scope scope = {}) const;
  // `input` with its rows and elements repeated to the greatest length within the scope. It uses no
  // randomness, so a search can mutate a short block and score its tiling.
  Input tile(const Input& input, Scope scope = {}) const;

  // All different inputs that are one plain edit away from a small one.
  std::vector<Input> neighbours(const Input& input, Scope scope) const;
  // `input` at the sizes that `layout` fixes, which must come from steering().
  std::optional<Input> grow(const Input& input, Growth growth, const Steering& layout,
                            std::uint64_t seed = 0) const;
  // The rows of all in one input, as far as they fit. The grammar must have a sole_repeat().
  std::optional<Input> pack(std::span<const Input> inputs) const;

  // `input` after a few random edits that keep its sizes, within such a layout.
  Input stir(const Input& input, const Steering& layout, Rng& rng) const;
  // The steering with the outermost sizes of this input.
  Steering layout_of(const Input& input, Steering steering) const;

  // An edited tree made valid again, with the simplest values wherever some are missing.
  std::optional<Input> repair(const std::vector<Value>& tree) const;

  const Editor& editor() const;
  const Steering& steering() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace gauntlet::gen
