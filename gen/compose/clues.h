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

// The largest up to `most` of each way to be made of primes: a prime, its square and cube, twice
// one, two large ones, a power of 2 or 3, many different ones, and many divisors.
std::vector<Int> factored_numbers(Int most);

}  // namespace gauntlet::gen
