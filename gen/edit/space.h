#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "gen/description/description.h"
#include "gen/random/rng.h"
#include "gen/tree/input.h"

namespace gauntlet::gen {

class Editor;

// The inputs that a description allows, within a recipe's `with`: what search and hunt move in.
// Every Input that it returns is valid. It is immutable, cheap to copy and safe to share among
// threads, and its results depend on the arguments and the Rng alone.
//
// A `scale` is a soft limit on every count and length: each stays within it where the description
// allows. Scale 1 gives the smallest layouts, and largest_scale() leaves them free.
class InputSpace {
 public:
  static constexpr std::uint64_t kAnyScale = UINT64_MAX;

  explicit InputSpace(const Description& description, const Node& recipe = Node::map());

  std::uint64_t largest_scale() const;

  // Any valid text, also one outside the `with`. Otherwise nothing, and why in `violation`.
  std::optional<Input> read(std::string text, Violation* violation = nullptr) const;

  // A fresh input in a style of its own: uniform, tiny values, extremes, a shape, one branch, ...
  // A description that no input fits is a UserError.
  Input sample(std::uint64_t scale, Rng& rng) const;
  // The same without styles: every choice is uniform.
  Input sample_uniform(std::uint64_t scale, Rng& rng) const;

  // One or a few random edits: change, copy or swap values and cells; insert, delete, replace,
  // duplicate or move rows; end early; repeat a block. Nothing grows past `scale`. If no edit could
  // be repaired into a valid input, the result is `input` itself.
  Input mutate(const Input& input, Rng& rng, std::uint64_t scale = kAnyScale) const;
  // The start of `first` with the end of `second`.
  Input splice(const Input& first, const Input& second, Rng& rng,
               std::uint64_t scale = kAnyScale) const;
  // `input` with its rows and elements repeated to the greatest length within `scale`. It uses no
  // randomness, so a search can mutate a short block and score its tiling.
  Input tile(const Input& input, std::uint64_t scale = kAnyScale) const;

  // An edited tree made valid again, with the simplest values wherever some are missing.
  std::optional<Input> repair(const std::vector<Value>& tree) const;

  const Editor& editor() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace gauntlet::gen
