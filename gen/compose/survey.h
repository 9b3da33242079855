#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gen/compose/kinds.h"
#include "gen/expression/expr.h"
#include "gen/search/engine.h"

namespace gauntlet::gen {

// What the parts of a default suite are made with.
struct Means {
  const InputSpace& space;
  const Oracle& oracle;
  Workers& workers;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;             // of the reference; with none, it is never asked
  std::optional<Duration> allowance;  // for each Fuse
  Duration solution_time{};
  std::vector<Input> witnesses;  // that meet a `where`, to search on from
};

// In the order of how long a reference may take on them.
enum class Stage {
  kLight,   // a few small numbers
  kWide,    // a few numbers of any size
  kMiddle,  // up to some thousands
};
inline constexpr std::array kStages = {Stage::kLight, Stage::kWide, Stage::kMiddle};

// The candidates for a default suite's small and middling tests.
struct Survey {
  enum class Sight { kFull, kShortened, kTooSlow, kBlind };

  struct Part {
    std::vector<Found> found;  // valid, and different from all others
    Sight sight = Sight::kBlind;
    std::uint64_t shortening = 1;  // it had one in so many of its runs

    bool has_answers() const { return sight == Sight::kFull || sight == Sight::kShortened; }
  };

  std::array<Part, kStages.size()> parts;
  // Inputs that are one edit apart, and whose answers differ in kind.
  std::vector<std::pair<Found, Found>> edges;
  // The plainest neighbours of a few inputs with a rare kind of answer, where theirs is another.
  std::vector<Found> near_misses;
  // For each variable, how often an edit changed it alone, and both inputs where the answer changed
  // too.
  struct Influence {
    std::size_t edits = 0;
    std::vector<Found> telling;

    bool is_rare() const { return 3 * telling.size() < 2 * edits; }
  };
  std::map<VarId, Influence> influences;
  AnswerKinds kinds;
  bool answers_rows = false;  // one by one, as for queries and sub-tests

  std::size_t tried = 0;
  std::size_t refused = 0;   // by the validators
  std::size_t failures = 0;  // of the reference
  Case smallest_failure;

  Part& operator[](Stage stage) { return parts.at(static_cast<std::size_t>(stage)); }
  const Part& operator[](Stage stage) const { return parts.at(static_cast<std::size_t>(stage)); }
};

// Draws inputs, has the reference answer them, and searches on from those whose answers are rare.
Survey survey(const Means& means);

}  // namespace gauntlet::gen
