#include "gen/compose/extremes.h"

#include <utility>

#include "gen/edit/grow.h"
#include "gen/grammar/printer.h"
#include "gen/sample/sampler.h"
#include "gen/steer/large.h"
#include "gen/steer/manners.h"

namespace gauntlet::gen {
namespace {

constexpr Int kTrialScale = 200;
constexpr std::size_t kMostClimbed = 10;  // variables
constexpr int kClimbingRounds = 2;
constexpr std::size_t kMostExamples = 8;
constexpr std::size_t kMostRestyled = 16;
constexpr int kMostFullTries = 2;
constexpr Int kMostGrownBulk = 1'000'000;
constexpr Int kMostCarriedBulk = 10'000'000;

Steering layout_at(const Steering& base, Int scale) {
  Steering layout = largest_layout(within_scale(base, scale));
  layout.fallback = std::make_shared<const Steering>(within_scale(base, scale).steering());
  layout.varied = true;
  return layout;
}

}  // namespace

Input drawn(const Steering& steering, std::uint64_t seed) {
  Rng rng(seed);
  Printer printer(*steering.grammar);
  Sampler::sample(steering, rng, printer);
  return {{}, printer.take()};
}

Extremes::Extremes(const Means& means, const Survey& survey, Fuse& fuse)
    : means_(means),
      survey_(survey),
      fuse_(fuse),
      trial_(layout_at(means.space.steering(),
                       std::min(middle_scale(means.space.steering()), kTrialScale))),
      full_(layout_at(means.space.steering(), kInfinity)) {}

std::vector<Case> Extremes::preview(const std::vector<Steering>& steerings) {
  std::vector<Case> cases(steerings.size());
  means_.workers.for_each(cases.size(), [&](std::size_t i, Worker& worker) {
    cases[i] = fuse_.solve(worker, drawn(steerings[i], means_.seed));
  });
  return cases;
}

std::optional<Steering> Extremes::climb(End end) {
  std::vector<std::pair<VarId, std::vector<Style>>> choices;
  Steering best = trial_;
  for (VarId id = 0; id < trial_.grammar->size(); ++id) {
    std::vector<Style> styles = extreme_styles(trial_, id);
    if (styles.empty()) continue;
    best.styles[id] = styles[end == End::kLow && styles[0].pick == Pick::kMax ? 1 : 0];
    if (choices.size() < kMostClimbed) choices.emplace_back(id, std::move(styles));
  }
  const auto height = [&](const Case& solved) {
    const NumberSpan span = solved.ready() ? numbers_in(solved.answer) : NumberSpan{};
    return end == End::kHigh ? span.greatest : -span.least;
  };
  const std::int64_t start = height(preview({best})[0]);
  std::int64_t top = start;
  for (int round = 0; round < kClimbingRounds && (round == 0 || top > start); ++round) {
    for (const auto& [id, styles] : choices) {
      std::vector<Steering> steps;
      for (const Style& style : styles) {
        if (style != best.styles[id]) steps.emplace_back(best).styles[id] = style;
      }
      const std::vector<Case> cases = preview(steps);
      for (std::size_t i = 0; i < cases.size(); ++i) {
        if (height(cases[i]) <= top) continue;
        top = height(cases[i]);
        best = steps[i];
      }
    }
  }
  if (top == start || top <= 0) return std::nullopt;
  Steering large = full_;
  for (VarId id = 0; id < large.grammar->size(); ++id) {
    if (!(*large.grammar)[id].sizing) large.styles[id] = best.styles[id];
  }
  return large;
}

// The longest examples come first, as what held for them is likeliest to hold on.
std::vector<Extremes::Way> Extremes::ways_to(const std::string& kind) const {
  std::vector<Found> examples;
  for (const Survey::Part& part : survey_.parts) {
    for (const Found& found : part.found) {
      if (part.has_answers() && survey_.kinds.of(found->tried.answer) == kind) {
        examples.push_back(found);
      }
    }
  }
  std::ranges::stable_sort(examples, std::greater(),
                           [](const Found& found) { return found->input().size().values; });
  std::vector<Way> ways;
  for (const Found& found : examples) {
    if (found->manner && ways.size() < kMostRestyled) ways.push_back({found, std::nullopt});
  }
  if (bulk_of(*full_.grammar, full_.box) > kMostGrownBulk) return ways;
  const std::size_t count = std::min(examples.size(), kMostExamples);
  for (std::size_t i = 0; i < count; ++i) {
    for (const Growth growth : kGrowths) {
      ways.push_back({examples[i * examples.size() / count], growth});
    }
  }
  return ways;
}

std::optional<Input> Extremes::made(const Way& way, const Steering& layout) const {
  if (way.growth) return means_.space.grow(way.example->input(), *way.growth, layout);
  Steering styled = layout;
  if (way.example->scope.light) styled.preferred = lightened(*layout.grammar, layout.box);
  vary(styled, largest_extent(layout), way.example->manner.value_or(0));
  return drawn(styled, means_.seed);
}

std::optional<std::string> Extremes::carry(const std::string& kind) {
  if (bulk_of(*full_.grammar, full_.box) > kMostCarriedBulk) return std::nullopt;
  const auto has_kind = [&](const Case& solved) {
    return solved.ready() && survey_.kinds.of(solved.answer) == kind;
  };
  const std::vector<Way> ways = ways_to(kind);
  std::vector<Case> trials(ways.size());
  means_.workers.for_each(ways.size(), [&](std::size_t i, Worker& worker) {
    if (const auto input = made(ways[i], trial_)) trials[i] = fuse_.solve(worker, *input);
  });
  int tries = 0;
  for (std::size_t i = 0; i < ways.size() && tries < kMostFullTries && !fuse_.blown(); ++i) {
    if (!has_kind(trials[i])) continue;
    ++tries;
    const std::optional<Input> input = made(ways[i], full_);
    if (!input) continue;
    // This run is no longer than those that write the suite's answers, so the fuse is not for it.
    const Case solved = means_.oracle.solve(means_.workers.first(), *input, means_.solution_time);
    if (has_kind(solved)) return input->text();
    // If one drawn again in its styles has failed, the next is likely to fail alike.
    while (!ways[i].growth && i + 1 < ways.size() && !ways[i + 1].growth) ++i;
  }
  return std::nullopt;
}

}  // namespace gauntlet::gen
