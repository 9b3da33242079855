#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_set>

#include "gen/edit/editor.h"
#include "gen/shrink/shrink.h"

namespace gauntlet::gen {

// The best input so far, and the way to try others against it.
class Attempts {
 public:
  Attempts(const InputSpace& space, Input failing, std::size_t batch_size,
           const TryCandidates& try_candidates);

  const InputSpace& space() const { return space_; }
  const Editor& editor() const { return space_.editor(); }
  const Input& best() const { return best_; }
  InputSize size() const { return size_; }
  // A copy of the best input's tree, to look at with the Editor.
  Row& tree() { return tree_; }

  // Tries edits begin .. end-1 of the best input in order. The first that still fails becomes the
  // best, and its number is returned.
  using Edit = std::function<void(std::size_t number, Row& tree)>;
  std::optional<std::size_t> first_success(std::size_t begin, std::size_t end, const Edit& edit);

  // Each pass may spend only so much on edits that fail in a row, which keeps large inputs near
  // linear.
  void begin_pass() { fruitless_ = 0; }
  bool is_spent() const;
  bool is_stopped() const { return stopped_; }

 private:
  const InputSpace& space_;
  Input best_;
  InputSize size_;
  Row tree_;
  std::size_t batch_size_;
  const TryCandidates& try_candidates_;
  std::unordered_set<std::size_t> seen_;  // hashes of texts
  std::size_t fruitless_ = 0;
  bool stopped_ = false;
};

// The passes, each of which returns whether it made the input smaller.
bool delete_chunks(Attempts& attempts);
bool delete_finely(Attempts& attempts);
bool delete_and_raise(Attempts& attempts);
bool delete_and_change(Attempts& attempts);
bool clear_values(Attempts& attempts);
bool lower_values(Attempts& attempts);

}  // namespace gauntlet::gen
