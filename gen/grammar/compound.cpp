#include "gen/grammar/compound.h"

#include <span>
#include <utility>

namespace gauntlet::gen {

Int nudged(Int old, Rng& rng) {
  if (old == kFresh || !rng.one_in(3)) return kFresh;
  const Int step = rng.one_in(2) ? 1 : Int{1} << rng.below(bit_length(magnitude(old)) + 1);
  return saturated(rng.one_in(2) ? old + step : old - step);
}

std::vector<Int> gathered(const std::vector<Int>& items, std::size_t width,
                          const Sources& sources) {
  std::vector<Int> result(sources.size() * width, kFresh);
  for (std::size_t i = 0; width > 0 && i < sources.size(); ++i) {
    if (sources[i] >= items.size() / width) continue;
    std::copy_n(&items[sources[i] * width], width, &result[i * width]);
  }
  return result;
}

void Compound::mutate(Value& value, Rng& rng) const {
  std::vector<Int>& items = value.items;
  if (items.empty()) return;
  const std::size_t i = rng.below(items.size());
  const std::size_t j = rng.below(items.size());
  const std::span<Int> run =
      std::span(items).subspan(std::min(i, j), std::max(i, j) - std::min(i, j) + 1);
  switch (rng.below(10)) {
    case 0:
    case 1:
      std::swap(items[i], items[j]);
      break;
    case 2:
      items[i] = items[j];
      break;
    case 3:
      std::ranges::reverse(run);
      break;
    case 4:
      if (rng.one_in(2)) {
        std::ranges::sort(run);
      } else {
        std::ranges::fill(run, Int{items[i]});
      }
      break;
    default:
      items[i] = nudged(items[i], rng);
  }
}

void Compound::rearrange(Value& value, std::size_t /*axis*/, const Sources& sources,
                         bool /*merge*/) const {
  value.items = gathered(value.items, 1, sources);
}

Int Compound::count_values(const Memory& memory) const {
  Int count = 1;
  for (const VarId id : extents) count = times(count, std::max<Int>(memory.values[id], 1));
  return count;
}

}  // namespace gauntlet::gen
