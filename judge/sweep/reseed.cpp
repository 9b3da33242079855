#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "judge/sweep/plan.h"

namespace gauntlet::judge::sweeps {

void reseed(SweepPlan& plan, std::uint64_t seed) {
  const auto with_seed = [&](std::string name, std::size_t at, const Variant& variant) {
    const std::size_t size = variant.names_seed ? fmt::format(" seed={}", variant.seed).size() : 0;
    return name.replace(at, size, fmt::format(" seed={}", seed));
  };
  std::map<std::string, std::size_t> variant_named;
  for (std::size_t i = 0; i < plan.variants.size(); ++i) variant_named[plan.variants[i].name] = i;

  std::vector<SweepCell> all = std::exchange(plan.cells, {});
  std::stable_partition(all.begin(), all.end(), [&](const SweepCell& cell) {
    return plan.variants[cell.variant].seed == seed;
  });
  std::set<std::string> taken;
  for (SweepCell& cell : all) {
    const Variant old = plan.variants[cell.variant];
    std::string name = with_seed(cell.name, cell.seed_at, old);
    if (!taken.insert(name).second) continue;
    if (old.seed != seed) {
      Variant variant = old;
      variant.name = with_seed(old.name, old.seed_at, old);
      variant.suite = with_seed(old.suite, old.seed_at, old);
      variant.seed = seed;
      variant.names_seed = true;
      const auto [known, is_new] = variant_named.emplace(variant.name, plan.variants.size());
      if (is_new) plan.variants.push_back(std::move(variant));
      cell.variant = known->second;
      cell.stands_for = std::exchange(cell.name, std::move(name));
      if (cell.point) cell.point->plot = with_seed(cell.point->plot, old.seed_at, old);
    }
    plan.cells.push_back(std::move(cell));
  }
  std::ranges::stable_sort(plan.cells, {}, &SweepCell::variant);
}

}  // namespace gauntlet::judge::sweeps
