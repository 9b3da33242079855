#pragma once

#include <set>
#include <string>

namespace gauntlet::gen {

// Something that every sample has, and that the statement may or may not promise.
struct Regularity {
  enum class Weight {
    kStyle,  // samples mostly have it by chance, or for the reader's sake
    // As likely chance as a style, so it is given up as readily. But where programs differ only
    // without it, it is about as often a promise.
    kPossibleRule,
    kRule,  // an input without it may well be invalid
  };

  std::string claim;  // "a is sorted"; no two of a description are alike
  Weight weight = Weight::kStyle;
  // What settles it in a map of corrections: {name: {option: ...}}. A trait has no name.
  std::string name;
  std::string option;
  bool is_ceiling = false;     // without it, inputs are larger
  bool is_floor = false;       // without it, a number comes nearer to 0
  bool is_comparison = false;  // of two values side by side; like a trait, it can be called chance

  bool may_be_rule() const { return weight != Weight::kStyle; }
};

using Claims = std::set<std::string>;

}  // namespace gauntlet::gen
