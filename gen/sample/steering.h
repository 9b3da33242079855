#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// Where a value falls among those that are feasible when its turn comes.
enum class Pick {
  kUniform,
  kMin,
  kMax,
  kSmall,     // near 0, or the bound nearest to it
  kLarge,     // in the top hundredth
  kExtremes,  // at or beside a bound or 0
  kAnySize,   // with a uniform number of digits
  kMixed,     // a different one of these each time
};

// How a capped total is shared among rows.
enum class Split { kRandom, kEven, kOne };

struct Style {
  Pick pick = Pick::kUniform;
  int spread = 3;  // of kSmall
  std::string shape;
  std::uint64_t weight = 1;  // of a branch
  Split split = Split::kRandom;

  bool operator==(const Style&) const = default;
};

// All that sampling needs to know. The box binds it; the rest gives way where nothing else fits.
struct Steering {
  std::shared_ptr<const Grammar> grammar;  // with the limits of a `with`
  Box box;
  Box preferred;  // within the box, or of no variables
  std::vector<Style> styles;
  bool phased = false;                       // each branch has its own stretch of the rows
  bool keep_shapes = false;                  // a user asked for them
  std::shared_ptr<const Steering> fallback;  // for when the box turns out to hold no input
};

}  // namespace gauntlet::gen
