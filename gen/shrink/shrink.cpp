// Shrinking edits the value tree, not the random choices behind it: it deletes halving chunks of
// each dimension, outer ones first, then lowers values, and repeats until nothing helps. Dearer
// passes run only when the cheaper ones are stuck.
#include "gen/shrink/shrink.h"

#include <utility>

#include "gen/shrink/attempts.h"

namespace gauntlet::gen {

Attempts::Attempts(const InputSpace& space, Input failing, std::size_t batch_size,
                   const TryCandidates& try_candidates)
    : space_(space),
      best_(std::move(failing)),
      size_(best_.size()),
      tree_(best_.tree()),
      batch_size_(std::max<std::size_t>(batch_size, 1)),
      try_candidates_(try_candidates) {}

bool Attempts::is_spent() const {
  constexpr std::size_t kLeastEdits = 48;
  constexpr std::size_t kMostValuesEdited = 4'000'000;
  return stopped_ || fruitless_ > std::max(kLeastEdits, kMostValuesEdited / (size_.values + 1));
}

std::optional<std::size_t> Attempts::first_success(std::size_t begin, std::size_t end,
                                                   const Edit& edit) {
  constexpr std::size_t kMostValuesInBatch = 2'000'000;
  const std::size_t batch_size =
      std::clamp<std::size_t>(kMostValuesInBatch / (size_.values + 1), 1, batch_size_);
  for (std::size_t number = begin; number < end && !is_spent();) {
    std::vector<Input> batch;
    std::vector<std::size_t> numbers;
    std::vector<std::size_t> hashes;
    for (; number < end && batch.size() < batch_size && !is_spent(); ++number, ++fruitless_) {
      Row tree = best_.tree();
      edit(number, tree);
      std::optional<Input> candidate = space_.repair(tree);
      if (!candidate || candidate->size() >= size_) continue;
      const std::size_t hash = std::hash<std::string>()(candidate->text());
      if (!seen_.insert(hash).second) continue;
      batch.push_back(std::move(*candidate));
      numbers.push_back(number);
      hashes.push_back(hash);
    }
    if (batch.empty()) break;
    const Trial trial = try_candidates_(batch);
    stopped_ = trial.stop;
    if (!trial.first_failing) continue;
    // Those after it would not have been made in smaller batches.
    for (std::size_t i = *trial.first_failing + 1; i < batch.size(); ++i) seen_.erase(hashes[i]);
    best_ = batch[*trial.first_failing];
    size_ = best_.size();
    tree_ = best_.tree();
    fruitless_ = 0;
    return numbers[*trial.first_failing];
  }
  return std::nullopt;
}

Input shrink(const InputSpace& space, Input failing, std::size_t batch_size,
             const TryCandidates& try_candidates) {
  Attempts attempts(space, std::move(failing), batch_size, try_candidates);
  const auto run = [&](bool (*pass)(Attempts&)) {
    attempts.begin_pass();
    return pass(attempts);
  };
  // Lower values often make an input fail only just, so they wait until no deletion is left. The
  // dearest passes get one turn for each number of values.
  std::uint64_t exhausted_at = 0;
  for (bool shrunk = true; shrunk && !attempts.is_stopped();) {
    shrunk = run(delete_chunks) || run(delete_finely);
    if (!shrunk && attempts.size().values != exhausted_at) {
      exhausted_at = attempts.size().values;
      shrunk = run(delete_and_raise) || run(delete_and_change);
    }
    shrunk = shrunk || run(clear_values) || run(lower_values);
  }
  return attempts.best();
}

}  // namespace gauntlet::gen
