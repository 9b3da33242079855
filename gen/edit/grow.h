#pragma once

#include <array>
#include <span>

#include "gen/edit/editor.h"
#include "gen/tree/input.h"

namespace gauntlet::gen {

// Ways to make a short input long, as they turn "abc" into six letters.
enum class Growth {
  kTiled,           // abcabc
  kStretched,       // aabbcc
  kFirstRepeated,   // aaaabc
  kLastRepeated,    // abcccc
  kMiddleRepeated,  // abbbbc
  kPadded,          // ???abc
};

inline constexpr std::array kGrowths = {Growth::kTiled,          Growth::kStretched,
                                        Growth::kFirstRepeated,  Growth::kLastRepeated,
                                        Growth::kMiddleRepeated, Growth::kPadded};

// Gives each dimension that `sizes` fixes that size. The tree is to be repaired afterwards.
void grow_tree(const Editor& editor, Row& tree, const Box& sizes, Growth growth);

// The repeat that holds all of an input but its own count, as sub-tests do; or null.
const Step* sole_repeat(const Grammar& grammar);
// One tree with the rows that the inputs have in that repeat.
Row joined_rows(const Editor& editor, std::span<const Input> inputs);

}  // namespace gauntlet::gen
