#include <map>

#include "gen/shrink/attempts.h"

namespace gauntlet::gen {
namespace {

// Lowers some equal values together by bisection, towards 0 or whatever bound is nearest to it.
bool bisect(Attempts& attempts, const std::vector<std::size_t>& places) {
  const Editor& editor = attempts.editor();
  const auto current = [&]() -> Int {
    const std::vector<Editor::Site> sites = editor.sites(attempts.tree());
    return places.back() < sites.size() ? *sites[places[0]].value : 0;
  };
  const auto set = [&](Row& tree, Int value) {
    const std::vector<Editor::Site> sites = editor.sites(tree);
    for (const std::size_t place : places) *sites[place].value = value;
  };
  const Int start = current();
  bool shrunk = false;
  // Sizes below this one have been tried.
  Int floor = 0;
  for (Int value = current(); magnitude(value) > 0; value = current()) {
    // The smallest few, since faults are not always monotonic, and then ever nearer to the value.
    std::vector<Int> tries;
    for (; floor < std::min<Int>(magnitude(value), 4); ++floor) tries.push_back(floor);
    for (Int gap = (magnitude(value) - floor + 1) / 2; gap > 0;
         gap = gap == 1 ? 0 : (gap + 1) / 2) {
      tries.push_back(magnitude(value) - gap);
    }
    const std::optional<std::size_t> found = attempts.first_success(
        0, tries.size() + (value < 0 ? 1 : 0), [&](std::size_t number, Row& tree) {
          set(tree, number == tries.size() ? -value : value < 0 ? -tries[number] : tries[number]);
        });
    if (!found) break;
    shrunk = true;
    if (*found > 0 && *found < tries.size()) floor = tries[*found - 1] + 1;
  }
  // A fault that recurs with a period may allow only a short step, and then its multiples too.
  for (Int step = start - current(); step != 0 && magnitude(step) < magnitude(current());
       step *= 2) {
    const Int value = current() - step;
    if (!attempts.first_success(0, 1, [&](std::size_t, Row& tree) { set(tree, value); })) break;
  }
  return shrunk;
}

}  // namespace

bool clear_values(Attempts& attempts) {
  constexpr std::size_t kLeastChunks = 16;
  constexpr std::size_t kMostValuesEdited = 1'000'000;
  const Editor& editor = attempts.editor();
  const std::size_t count = editor.sites(attempts.tree()).size();
  const std::size_t most_chunks =
      std::max(kLeastChunks, kMostValuesEdited / (attempts.size().values + 1));
  bool shrunk = false;
  for (std::size_t length = count; length > 0 && count / length <= most_chunks; length /= 2) {
    const auto clear = [&](std::size_t chunk, Row& tree) {
      const std::vector<Editor::Site> sites = editor.sites(tree);
      for (std::size_t i = chunk * length; i < std::min(sites.size(), (chunk + 1) * length); ++i) {
        *sites[i].value = 0;
      }
    };
    const std::size_t chunks = (count + length - 1) / length;
    for (auto done = attempts.first_success(0, chunks, clear); done;
         done = attempts.first_success(*done + 1, chunks, clear)) {
      shrunk = true;
    }
  }
  return shrunk;
}

bool lower_values(Attempts& attempts) {
  constexpr std::size_t kMostSites = 1000;
  const std::vector<Editor::Site> sites = attempts.editor().sites(attempts.tree());
  if (sites.size() > kMostSites) return false;
  std::map<Int, std::vector<std::size_t>> equal;
  for (std::size_t place = 0; place < sites.size(); ++place)
    equal[*sites[place].value].push_back(place);
  const std::size_t count = sites.size();

  // Only their order may matter, so first each value becomes its rank.
  bool shrunk = attempts
                    .first_success(0, 2,
                                   [&](std::size_t first, Row& tree) {
                                     const std::vector<Editor::Site> own =
                                         attempts.editor().sites(tree);
                                     Int rank = first;
                                     for (const auto& [value, places] : equal) {
                                       if (value <= rank) continue;
                                       ++rank;
                                       for (const std::size_t place : places)
                                         *own[place].value = rank;
                                     }
                                   })
                    .has_value();
  if (shrunk) return true;
  for (const auto& entry : equal) {
    if (entry.second.size() > 1) shrunk |= bisect(attempts, entry.second);
  }
  for (std::size_t place = 0; place < count && !attempts.is_spent(); ++place) {
    shrunk |= bisect(attempts, {place});
  }
  return shrunk;
}

}  // namespace gauntlet::gen
