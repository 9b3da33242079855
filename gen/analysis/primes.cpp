#include "gen/analysis/primes.h"

#include <array>
#include <bit>
#include <cstdint>

namespace gauntlet::gen {
namespace {

// As witnesses in the Miller-Rabin test, these decide every number below 2^64, and the first four
// every number below 3215031751.
constexpr std::array<std::uint64_t, 12> kSmallPrimes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
constexpr std::uint64_t kFourWitnessesLimit = 3215031751;

std::uint64_t multiply(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return static_cast<std::uint64_t>(UInt{a} * b % modulus);
}

bool passes(std::uint64_t number, std::uint64_t witness) {
  const int twos = std::countr_zero(number - 1);
  std::uint64_t x = 1;
  for (std::uint64_t odd = (number - 1) >> twos; odd != 0; odd >>= 1) {
    if ((odd & 1) != 0) x = multiply(x, witness, number);
    witness = multiply(witness, witness, number);
  }
  if (x == 1) return true;
  for (int i = 1; i < twos && x != number - 1; ++i) x = multiply(x, x, number);
  return x == number - 1;
}

}  // namespace

bool is_prime(Int value) {
  if (value < 2 || value > kMostPrime) return false;
  const auto number = static_cast<std::uint64_t>(value);
  for (const std::uint64_t prime : kSmallPrimes) {
    if (number % prime == 0) return number == prime;
  }
  const std::size_t witnesses = number < kFourWitnessesLimit ? 4 : kSmallPrimes.size();
  return std::all_of(kSmallPrimes.begin(), kSmallPrimes.begin() + witnesses,
                     [&](std::uint64_t witness) { return passes(number, witness); });
}

Interval prime_span(Interval range) {
  range = overlap(range, {2, kMostPrime});
  while (!is_empty(range) && !is_prime(range.low)) ++range.low;
  while (range.low < range.high && !is_prime(range.high)) --range.high;
  return range;
}

std::vector<Int> primes_in(Interval range) {
  constexpr Int kMostSieved = 1 << 16;
  range = overlap(range, {2, kMostPrime});
  std::vector<bool> composite(static_cast<std::size_t>(size_of(range)));
  for (Int factor = 2; factor <= kMostSieved && factor * factor <= range.high; ++factor) {
    if (!is_prime(factor)) continue;
    const Int first = std::max(factor, ceil_divide(range.low, factor)) * factor - range.low;
    for (auto i = static_cast<std::size_t>(first); i < composite.size(); i += factor) {
      composite[i] = true;
    }
  }
  std::vector<Int> primes;
  for (std::size_t i = 0; i < composite.size(); ++i) {
    const Int value = range.low + i;
    if (!composite[i] && (value <= kMostSieved * kMostSieved || is_prime(value))) {
      primes.push_back(value);
    }
  }
  return primes;
}

}  // namespace gauntlet::gen
