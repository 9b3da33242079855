#pragma once

#include <string_view>
#include <vector>

#include "gen/sample/steering.h"

namespace gauntlet::gen {

// The integers and the quoted words in a program's text, in any language. A limit or a word that
// the statement names is among them, and no draw from a wide range would hit it.
Clues clues_in(std::string_view source);

// Up to `most`: powers of small bases, factorials and Fibonacci numbers, in order.
std::vector<Int> notable_numbers(Int most);

}  // namespace gauntlet::gen
