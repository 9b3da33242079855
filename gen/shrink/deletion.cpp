#include <array>
#include <utility>

#include "gen/shrink/attempts.h"

namespace gauntlet::gen {
namespace {

// Up to these sizes every run of positions is tried, and every pair.
constexpr std::size_t kMostForRuns = 64;
constexpr std::size_t kMostForPairs = 40;

// Keeps the positions of one dimension for which `keep` holds.
template <typename Keep>
void filter(const Editor& editor, Row& tree, std::size_t which, bool merge, const Keep& keep) {
  const std::vector<Editor::Dimension> all = editor.dimensions(tree);
  if (which >= all.size()) return;
  Sources sources;
  for (std::size_t place = 0; place < all[which].count; ++place) {
    if (keep(place)) sources.push_back(place);
  }
  editor.rearrange(all[which], sources, {.merge = merge});
}

void erase(const Editor& editor, Row& tree, std::size_t which, std::size_t begin, std::size_t end,
           bool merge = false) {
  filter(editor, tree, which, merge,
         [&](std::size_t place) { return place < begin || place >= end; });
}

// The sizes of the best input's dimensions, looked up again only when it has changed.
class Counts {
 public:
  explicit Counts(Attempts& attempts) : attempts_(attempts) {}

  std::size_t size() { return current().size(); }
  std::size_t operator[](std::size_t which) { return which < size() ? current()[which].count : 0; }

 private:
  const std::vector<Editor::Dimension>& current() {
    if (std::exchange(seen_, attempts_.size()) != attempts_.size()) {
      dimensions_ = attempts_.editor().dimensions(attempts_.tree());
    }
    return dimensions_;
  }

  Attempts& attempts_;
  std::optional<InputSize> seen_;
  std::vector<Editor::Dimension> dimensions_;
};

// Deletes each chunk of one length in turn, from the last.
template <typename After>
bool sweep(Attempts& attempts, Counts& counts, std::size_t which, std::size_t length, bool merge,
           const After& after) {
  bool shrunk = false;
  for (std::size_t limit = counts[which]; limit > 0;) {
    const auto end_of = [&](std::size_t chunk) { return limit - chunk * length; };
    const auto begin_of = [&](std::size_t chunk) {
      return end_of(chunk) - std::min(length, end_of(chunk));
    };
    const std::optional<std::size_t> chunk = attempts.first_success(
        0, (limit + length - 1) / length, [&](std::size_t number, Row& tree) {
          erase(attempts.editor(), tree, which, begin_of(number), end_of(number), merge);
          after(tree);
        });
    if (!chunk) break;
    shrunk = true;
    limit = std::min(begin_of(*chunk), counts[which]);
  }
  return shrunk;
}

// All dimensions go through each fineness together, so that one that is stuck does not hold up the
// rest.
template <typename After>
bool sweep_all(Attempts& attempts, bool merge, const After& after) {
  constexpr std::size_t kLeastChunks = 16;
  constexpr std::size_t kMostValuesEdited = 2'000'000;
  Counts counts(attempts);
  bool shrunk = false;
  bool finer = true;
  for (std::size_t chunks = 2; finer && !attempts.is_stopped(); chunks *= 2) {
    if (chunks > std::max(kLeastChunks, kMostValuesEdited / (attempts.size().values + 1))) break;
    finer = false;
    attempts.begin_pass();
    for (std::size_t which = 0; which < counts.size() && !attempts.is_spent(); ++which) {
      const auto length = [&] {
        return std::max<std::size_t>((counts[which] + chunks - 1) / chunks, 1);
      };
      if (counts[which] * 2 <= chunks && chunks > 2) continue;
      while (sweep(attempts, counts, which, length(), merge, after)) shrunk = true;
      finer |= counts[which] > chunks;
    }
  }
  return shrunk;
}

bool has_graph(const Grammar& grammar) {
  return std::ranges::count(grammar.variables, Role::kStructure, &Variable::role) > 0;
}

}  // namespace

bool delete_chunks(Attempts& attempts) {
  const auto nothing = [](Row&) {};
  return sweep_all(attempts, false, nothing) ||
         (has_graph(attempts.editor().grammar()) && sweep_all(attempts, true, nothing));
}

// A total that overflows needs fewer values if they are all as far out as they go.
bool delete_and_raise(Attempts& attempts) {
  const Editor& editor = attempts.editor();
  return std::ranges::any_of(std::array{kInfinity, -kInfinity}, [&](Int extreme) {
    return sweep_all(attempts, false, [&](Row& tree) {
      for (const Editor::Site site : editor.sites(tree)) {
        const Variable& variable = editor.grammar()[site.variable];
        if (!variable.sizing && variable.link.source == kNoVar && variable.notation.is_number()) {
          *site.value = extreme;
        }
      }
    });
  });
}

bool delete_finely(Attempts& attempts) {
  constexpr std::size_t kMostPrefixes = 4096;
  const Editor& editor = attempts.editor();
  Counts counts(attempts);
  for (std::size_t which = 0; which < counts.size() && !attempts.is_spent(); ++which) {
    const std::size_t count = counts[which];
    const auto only_the_end = [&](std::size_t kept, Row& tree) {
      erase(editor, tree, which, 0, count - kept);
    };
    const auto only_the_start = [&](std::size_t kept, Row& tree) {
      erase(editor, tree, which, kept, count);
    };
    const auto run = [&](std::size_t number, Row& tree) {
      const std::size_t length = count - 1 - number / count;
      if (number % count + length <= count)
        erase(editor, tree, which, number % count, number % count + length);
    };
    const auto pair = [&](std::size_t number, Row& tree) {
      if (number / count >= number % count) return;
      filter(editor, tree, which, false,
             [&](std::size_t place) { return place != number / count && place != number % count; });
    };
    if (count < 3) continue;
    if (attempts.first_success(1, std::min(count, kMostPrefixes), only_the_end) ||
        attempts.first_success(1, std::min(count, kMostPrefixes), only_the_start) ||
        (count <= kMostForRuns && attempts.first_success(0, count * (count - 2), run)) ||
        (count <= kMostForPairs && attempts.first_success(0, count * count, pair))) {
      return true;
    }
  }
  // Two dimensions may have to shrink together, as the sides of a square do.
  const std::size_t few = std::min<std::size_t>(counts.size(), 8);
  return attempts
      .first_success(0, 2 * few * few,
                     [&](std::size_t number, Row& tree) {
                       const std::size_t a = number / 2 / few;
                       const std::size_t b = number / 2 % few;
                       for (const std::size_t which : {b, a}) {
                         const std::size_t place = number % 2 == 0 ? counts[which] - 1 : 0;
                         if (a < b) erase(editor, tree, which, place, place + 1);
                       }
                     })
      .has_value();
}

// Where no deletion alone keeps the fault, one together with a random change may.
bool delete_and_change(Attempts& attempts) {
  constexpr std::size_t kMostValuesToChange = 400;
  constexpr std::size_t kTriesForEach = 60;
  const Editor& editor = attempts.editor();
  const std::size_t values = attempts.size().values;
  Counts counts(attempts);
  if (values > kMostValuesToChange || counts.size() == 0) return false;
  return attempts
      .first_success(0, kTriesForEach * std::min(values, kTriesForEach),
                     [&](std::size_t number, Row& tree) {
                       Rng rng(derive_seed(values, "shrink", number));
                       const std::size_t which = rng.below(counts.size());
                       const std::size_t place = rng.below(std::max<std::size_t>(counts[which], 1));
                       if (counts[which] < 2) return;
                       erase(editor, tree, which, place, place + 1 + rng.below(3) / 2);
                       const std::vector<Editor::Site> sites = editor.sites(tree);
                       do {
                         if (sites.empty()) return;
                         Int& value = *rng.pick(sites).value;
                         const Int other = *rng.pick(sites).value;
                         if (value != kFresh)
                           value = rng.one_in(2) ? other : saturated(value + rng.between(-3, 3));
                       } while (rng.one_in(3));
                     })
      .has_value();
}

}  // namespace gauntlet::gen
