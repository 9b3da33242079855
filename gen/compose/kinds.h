#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::gen {

// The first few thousand tokens, which tell enough about an answer.
std::vector<std::string_view> tokens_of(std::string_view answer);

// For a decimal number of any length, a key that orders as the numbers do, to 15 digits.
std::optional<std::int64_t> order_key(std::string_view token);

// The keys of an answer's least and greatest number.
struct NumberSpan {
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = INT64_MIN;

  bool empty() const { return least > greatest; }
};
NumberSpan numbers_in(std::string_view answer);

// Sorts answers into kinds. A program mostly has a separate path for each: one for "impossible",
// one for -1, one for an ordinary number.
class AnswerKinds {
 public:
  // Which tokens are verdicts, and which just text, shows only over many answers.
  void learn(std::string_view answer);

  // What its tokens are, in order of spelling and joined by '+': each verdict, "minus1",
  // "negative", "positive", "text", and "zero" unless among other numbers. Or "empty". Where
  // answers are one of a few numbers, each is a verdict.
  std::string of(std::string_view answer) const;
  // Whether an answer of that kind is given away by the kind.
  static bool is_bare(std::string_view kind);

 private:
  bool is_verdict(std::string_view word) const;

  std::map<std::string, std::size_t, std::less<>> answers_with_;  // by word
  std::size_t answers_ = 0;
  std::set<std::int64_t> numbers_;  // until they are too many to be verdicts
  bool has_negatives_ = false;      // other than -1
};

}  // namespace gauntlet::gen
