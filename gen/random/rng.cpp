#include "gen/random/rng.h"

namespace gauntlet::gen {

Int Rng::between(Int low, Int high) {
  const UInt span = static_cast<UInt>(high) - static_cast<UInt>(low);
  const auto top = static_cast<std::uint64_t>(span >> 64);
  UInt offset = top == 0 ? below(static_cast<std::uint64_t>(span) + 1) : 0;
  while (top != 0) {
    offset = UInt{below(top + 1)} << 64;
    offset |= next();
    if (offset <= span) break;
  }
  return static_cast<Int>(static_cast<UInt>(low) + offset);
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view name, std::uint64_t number) {
  std::uint64_t mixed = Rng(seed).next();
  for (const char c : name) mixed = Rng(mixed ^ static_cast<unsigned char>(c)).next();
  return Rng(Rng(mixed).next() ^ number).next();
}

}  // namespace gauntlet::gen
