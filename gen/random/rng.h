#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace gauntlet::gen {

using Int = __int128;
using UInt = unsigned __int128;

// Our own generator and distributions, so that a seed gives the same bytes with any compiler and
// standard library. Never draw twice in one expression: the order of evaluation is unspecified.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : state_(seed) {}

  // The SplitMix64 sequence.
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  // Uniform in 0 .. count-1, by Lemire's multiply and reject; a count of 0 stands for 2^64.
  std::uint64_t below(std::uint64_t count) {
    if (count == 0) return next();
    UInt product = UInt{next()} * count;
    if (static_cast<std::uint64_t>(product) < count) {
      const std::uint64_t biased = -count % count;
      while (static_cast<std::uint64_t>(product) < biased) product = UInt{next()} * count;
    }
    return static_cast<std::uint64_t>(product >> 64);
  }

  // Uniform in low .. high, inclusive.
  Int between(Int low, Int high);

  bool one_in(std::uint64_t count) { return below(count) == 0; }

  template <typename T>
  const T& pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

// An independent seed for a named, numbered part of the work.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view name, std::uint64_t number);

}  // namespace gauntlet::gen
