#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gen/compose/fuse.h"
#include "gen/compose/survey.h"

namespace gauntlet::gen {

// A test that is still to be drawn, or one whose very text matters.
using Recipe = std::variant<Steering, std::string>;

// Looks for large inputs with telling answers. It tries its ideas at a middling size, where they
// cost little. If the fuse blows, its results are to be dropped.
class Extremes {
 public:
  Extremes(const Means& means, const Survey& survey, Fuse& fuse);

  // The styles in which the answer is greatest or least, by changing one variable's at a time.
  // Nothing if that is with every value at that end, or for the least if it is not negative.
  std::optional<Steering> climb(End end);
  // An input of the largest size with an answer of this kind, from small ones that have it.
  std::optional<std::string> carry(const std::string& kind);

  // What the reference makes of these steerings.
  std::vector<Case> preview(const std::vector<Steering>& steerings);

 private:
  // One way to make an input of any size from a small one.
  struct Way {
    Found example;
    std::optional<Growth> growth;  // with none, its styles are drawn again
  };

  std::vector<Way> ways_to(const std::string& kind) const;
  std::optional<Input> made(const Way& way, const Steering& layout) const;

  const Means& means_;
  const Survey& survey_;
  Fuse& fuse_;
  Steering trial_;  // the layout that ideas are tried on
  Steering full_;
};

// One input in a steering, as text alone: its tree would take several times the memory.
Input drawn(const Steering& steering, std::uint64_t seed);

}  // namespace gauntlet::gen
