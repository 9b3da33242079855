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

// A sample that is empty, larger than 16 MiB or not ASCII is a UserError that names it. Samples
// that share no layout give lines of any length.
Inference infer_description(const std::vector<fs::path>& samples);

// The same for one or more texts that are tidy, ASCII and not empty.
Inference infer_from_texts(const std::vector<std::string>& texts);

}  // namespace gauntlet::gen
