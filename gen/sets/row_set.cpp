#include "gen/sets/row_set.h"

#include <optional>

namespace gauntlet::gen {
namespace {

// Up to three values of 40 bits in one integer, after a 1 that tells their number.
std::optional<Int> packed(const std::vector<Int>& key) {
  constexpr int kBits = 40;
  constexpr Int kHalf = Int{1} << (kBits - 1);
  if (key.size() > 3) return std::nullopt;
  Int all = 1;
  for (const Int value : key) {
    if (magnitude(value) >= kHalf) return std::nullopt;
    all = all << kBits | (value + kHalf);
  }
  return all;
}

// Seven bits to a byte, so that a letter takes one.
std::string spelled(const std::vector<Int>& key) {
  std::string bytes;
  for (const Int value : key) {
    UInt rest =
        value == -kInfinity ? 0 : 2 * static_cast<UInt>(magnitude(value)) + (value < 0 ? 0 : 1);
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }
  return bytes;
}

}  // namespace

bool RowSet::insert(const std::vector<Int>& key) {
  const std::optional<Int> number = packed(key);
  return number ? short_keys_.insert(*number) : long_keys_.insert(spelled(key)).second;
}

bool RowSet::contains(const std::vector<Int>& key) const {
  const std::optional<Int> number = packed(key);
  return number ? short_keys_.contains(*number) : long_keys_.contains(spelled(key));
}

}  // namespace gauntlet::gen
