// A fixed number of climbers each anneal one input: they mutate it and keep the change if the score
// is no lower, or by luck if it is slightly lower. They work apart for a round, so threads need no
// locks and their number changes nothing. Then the worst takes over from the best.
//
// Single edits cannot improve a long input in any affordable number of runs, so where inputs can be
// long, some climbers edit a short block and are scored on that block repeated. The rounds soon
// move the effort to whichever way suits the problem.

#include "gen/search/climb.h"

#include <algorithm>
#include <array>

#include "core/base/interrupt.h"
#include "core/base/terminal.h"

namespace gauntlet::gen {
namespace {

struct Gait {
  std::uint64_t scale = Scope::kAnyScale;
  bool tiled = false;
};

constexpr std::array<Gait, 8> kGaits{
    {{}, {4, true}, {}, {8, true}, {32}, {16, true}, {256}, {6, true}}};
constexpr std::uint64_t kLongScale = 64;      // up to this, tiling is no help
constexpr std::uint64_t kPreviewScale = 240;  // a block that does worse at this length is dropped

constexpr std::uint64_t kRounds = 16;
constexpr std::uint64_t kMostStepsInRound = 1 << 14;
constexpr std::uint64_t kMostFreshStarts = 64;
// One in so many steps down by one is taken. Found on chain puzzles: ten times lower odds lose what
// was gained, and ten times higher ones stay stuck.
constexpr std::uint64_t kValueOdds = 500;
constexpr std::uint64_t kNearOdds = 32;

struct Point {
  Input edited;
  Input scored;  // the same, or its tiling
  Score score;
  std::optional<Score> preview;  // of a short tiling
};

bool is_better(const Point& a, const Point& b) {
  if (a.score.value != b.score.value) return a.score.value > b.score.value;
  return a.scored.text().size() < b.scored.text().size();
}

bool accepts(Score from, Score to, Rng& rng) {
  const bool tie = to.value == from.value;
  Int loss = tie ? Int{from.near} - to.near : Int{from.value} - to.value;
  while (loss > 0 && rng.one_in(tie ? kNearOdds : kValueOdds)) --loss;
  return loss <= 0;
}

struct Climber {
  Rng rng;
  Gait gait;
  std::uint64_t fresh_starts = 0;  // steps that are still to be fresh samples
  std::optional<Point> at;
  std::optional<Point> best;

  void step(const InputSpace& space, const Objective& objective, Worker& worker) {
    const bool fresh = fresh_starts > 0 || !at;
    if (fresh_starts > 0) --fresh_starts;
    Point next{fresh ? space.sample({gait.scale}, rng)
                     : space.mutate(at->edited, rng, {gait.scale})};
    if (gait.tiled && space.largest_scale() > 8 * kPreviewScale) {
      next.preview = objective.score(worker, space.tile(next.edited, {kPreviewScale}));
      if (at && next.preview && next.preview < at->preview) return;
    }
    next.scored = gait.tiled ? space.tile(next.edited) : next.edited;
    const std::optional<Score> score = objective.score(worker, next.scored);
    if (!score) return;
    next.score = *score;
    if (!best || is_better(next, *best)) best = next;
    if (!at || accepts(at->score, next.score, rng)) at = std::move(next);
  }

  std::int64_t height() const { return best ? best->score.value : INT64_MIN; }
};

void replace_worst(std::vector<Climber>& climbers) {
  const auto [worst, best] = std::ranges::minmax_element(climbers, {}, &Climber::height);
  if (worst->height() == best->height()) return;
  worst->gait = best->gait;
  worst->at = worst->best = best->best;
}

}  // namespace

std::vector<Input> climb(const InputSpace& space, const Objective& objective,
                         const SearchEffort& effort, Workers& workers) {
  const std::uint64_t largest = space.largest_scale();
  const std::uint64_t steps = (effort.runs + kGaits.size() - 1) / kGaits.size();
  std::vector<Climber> climbers;
  climbers.reserve(kGaits.size());
  for (const Gait& gait : kGaits) {
    climbers.push_back(
        {Rng(derive_seed(effort.seed, "climber", climbers.size())),
         largest > kLongScale ? Gait{std::min(gait.scale, largest), gait.tiled} : Gait{largest},
         std::min(steps / 4, kMostFreshStarts)});
  }

  Progress progress(effort.label, steps * climbers.size());
  std::vector<Point> peaks;
  const std::uint64_t usual_round =
      std::clamp<std::uint64_t>(steps / kRounds, 1, kMostStepsInRound);
  for (std::uint64_t done = 0; done < steps;) {
    const std::uint64_t round =
        std::min({usual_round, steps - done, done + kRunsToShowProbe / climbers.size()});
    workers.for_each(climbers.size(), [&](std::size_t i, Worker& worker) {
      Climber climber = climbers[i];  // Neighbours in the vector would share cache lines.
      for (std::uint64_t step = 0; step < round && climber.height() < objective.enough; ++step) {
        if (step % 256 == 0) throw_if_interrupted();
        climber.step(space, objective, worker);
      }
      climbers[i] = std::move(climber);
      progress.advance(round);
    });
    done += round;
    if (done == steps || done * climbers.size() >= kRunsToShowProbe) objective.check();

    for (const Climber& climber : climbers) {
      const auto is_same = [&](const Point& peak) {
        return peak.scored.text() == climber.best->scored.text();
      };
      if (climber.best && std::ranges::none_of(peaks, is_same)) peaks.push_back(*climber.best);
    }
    std::ranges::stable_sort(peaks, is_better);
    peaks.resize(std::min(peaks.size(), effort.count));
    if (!peaks.empty() && peaks.front().score.value >= objective.enough) break;
    if (done >= steps / 4) replace_worst(climbers);
  }

  std::vector<Input> inputs;
  inputs.reserve(peaks.size());
  for (const Point& peak : peaks) inputs.push_back(peak.scored);
  return inputs;
}

}  // namespace gauntlet::gen
