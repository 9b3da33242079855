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
  // The rest need a varied steering.
  kWindow,   // within `spread` steps of the anchor
  kEnds,     // within `spread` of either bound
  kRound,    // at or beside a power, a square or a number that ends in zeros
  kFew,      // one of `spread` + 1 values
  kClasses,  // as likely a digit as a capital, whatever their numbers
};

// How a capped total is shared among rows.
enum class Split { kRandom, kEven, kOne };

struct Style {
  static constexpr int kWhole = 16;

  Pick pick = Pick::kUniform;
  int spread = 3;  // of kSmall
  std::string shape;
  std::uint64_t weight = 1;  // of a branch
  Split split = Split::kRandom;

  // Of a varied steering.
  Int anchor = 0;
  Int step = 1;
  std::uint64_t salt = 0;  // decides the few values, and the favourite
  // How many values in kWhole follow from earlier ones, are the favourite, or ignore the pick.
  int related = 0;
  int favoured = 0;
  int strays = 0;

  bool operator==(const Style&) const = default;
};

// Values that the problem itself seems to care about.
struct Clues {
  std::vector<Int> numbers;
  std::vector<std::string> words;
};

// All that sampling needs to know. The box binds it; the rest gives way where nothing else fits.
struct Steering {
  std::shared_ptr<const Grammar> grammar;  // with the limits of a `with`
  Box box;
  Box preferred;  // within the box, or of no variables
  std::vector<Style> styles;
  bool phased = false;       // each branch has its own stretch of the rows
  bool keep_shapes = false;  // a user asked for them
  bool varied = false;  // values come from a Variety, and keep to the preferred box as sizes do
  Clues clues;          // for a varied one
  std::shared_ptr<const Steering> fallback;  // for when the box turns out to hold no input
};

}  // namespace gauntlet::gen
