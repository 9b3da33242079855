#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet::gen {

// A description guessed from sample inputs.
struct Inference {
  // YAML text of the one key `input`, whose comments mark the guessed bounds. It accepts every
  // sample, once that has been through tidy_sample().
  std::string yaml;
  // One line for each variable, for people: "n: 1..1000 (samples: 3..5)".
  std::vector<std::string> guesses;
};

// An input as a strict reader wants it: no byte-order mark, LF line ends, single spaces between
// tokens, none around them, and no blank lines at the end.
std::string tidy_sample(const std::string& text);

// Samples that are empty, too large or share no layout are a UserError that names them.
Inference infer_description(const std::vector<fs::path>& samples);

}  // namespace gauntlet::gen
