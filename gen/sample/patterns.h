#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gen/sample/variety.h"

namespace gauntlet::gen {

// A pattern is to a varied steering what a shape is to a `with`, and is named in the same place. It
// differs in that it arranges values of the variable's own style, and may look at earlier ones.
namespace pattern {

inline constexpr std::string_view kEcho = "echo";  // an earlier array, rearranged or shifted
inline constexpr std::string_view kStretches = "stretches";  // a few, each from a class of its own
inline constexpr std::string_view kSpelled = "spelled";      // words from the clues
inline constexpr std::string_view kRising = "rising";        // evenly over the whole range
inline constexpr std::string_view kFalling = "falling";
inline constexpr std::string_view kCounting = "counting";  // one by one, from the style's anchor
inline constexpr std::string_view kCountingDown = "counting_down";
inline constexpr std::string_view kParabola = "parabola";  // with its least value in the middle
inline constexpr std::string_view kInward = "inward";      // rising up to the middle of the range
inline constexpr std::string_view kInwardDown = "inward_down";
inline constexpr std::string_view kAlternating = "alternating";  // the two ends of the range
inline constexpr std::string_view kLowThenHigh = "low_then_high";
inline constexpr std::string_view kFirstLow = "first_low";  // and all others high
inline constexpr std::string_view kFirstHigh = "first_high";
// Counts up for half of the rows, then takes the first and the last of those values in turn.
inline constexpr std::string_view kChainThenEnds = "chain_then_ends";

}  // namespace pattern

// The clues' words that can be written in a notation, as its values.
std::vector<std::vector<Int>> spellable(const Clues& clues, const Notation& notation);

// The names to draw from; one that is listed twice is twice as likely.
std::span<const std::string_view> pattern_names();

// Values that may still have to be moved into `set`. Any other name gives independent draws.
std::vector<Int> patterned(std::string_view name, Variety& variety, VarId id, std::size_t count,
                           const ValueSet& set, bool distinct);

}  // namespace gauntlet::gen
