#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "gen/shapes/shape.h"

namespace gauntlet::gen::shapes {

// The alphabet is not empty and has one byte for each letter.
using StringShape = Shape<std::string(std::size_t size, std::string_view alphabet, Rng&)>;

// random, one_letter, one_different, two_letters, periodic, palindrome, fibonacci, thue_morse, and
// the killer anti_hash.
std::span<const StringShape> string_shapes();

}  // namespace gauntlet::gen::shapes
