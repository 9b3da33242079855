#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/verdict/verdict.h"
#include "gen/infer/infer.h"

// What is said under a failure whose input was only guessed from samples.
namespace gauntlet::judge {

struct Caveat {
  std::string text;       // lines on the guesses that it rests on; empty if there are none
  bool doubtful = false;  // whether those are too bold for it to count
};

// What speaks for and against the input of a failure.
struct Grounds {
  Verdict verdict{};
  std::vector<gen::Regularity> broken;  // those of the samples that it lacks
  bool is_expected_overflow = false;
  std::optional<std::string> layout_doubt;  // the start of a sentence
};

// Whether the input lacks something that the statement may well promise.
bool rests_on_bold_guess(const Grounds& grounds);

Caveat caveat_for(const Grounds& grounds, const gen::Inferrer& inferrer);

}  // namespace gauntlet::judge
