#pragma once

#include <string>
#include <vector>

#include "core/config/node.h"
#include "gen/random/rng.h"

namespace gauntlet::gen {

// A regular expression over printable ASCII, as a deterministic automaton that starts in state 0.
// RE2 says what is a valid expression and which characters each of its classes holds. It can only
// match, though, so writing a text of a given length needs these tables.
class Automaton {
 public:
  static constexpr int kStuck = -1;

  // A mistake, or an expression past the limits, is a UserError at the node.
  explicit Automaton(const Node& pattern);

  const std::string& alphabet() const { return alphabet_; }
  int states() const { return static_cast<int>(steps_.size()); }
  // Letters of one class lead to the same states.
  int class_of(Int letter) const { return classes_[static_cast<std::size_t>(letter)]; }
  const std::vector<int>& steps_from(int state) const { return steps_[state]; }
  int next(int state, Int letter) const { return steps_[state][class_of(letter)]; }

  // Whether exactly so many more letters can complete a match.
  bool can_finish(int state, Int letters) const {
    return state != kStuck && finishing(letters)[state];
  }
  const std::vector<bool>& finishing(Int letters) const;  // the same, by state
  // From this many letters on, that repeats with this period.
  Int settled() const { return settled_; }
  Int period() const { return Int{finishing_.size()} - settled_; }

 private:
  void find_lengths(const Node& pattern, std::vector<bool> accepting);

  std::string alphabet_;
  std::vector<int> classes_;
  std::vector<std::vector<int>> steps_;
  std::vector<std::vector<bool>> finishing_;  // by letters to go, then by state
  Int settled_ = 0;
};

}  // namespace gauntlet::gen
