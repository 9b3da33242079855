// Motifs are run at a few hundred rows, where a run is quick and quadratic work already shows. The
// search climbs on the suspect's steps beyond what the reference's would lead one to expect, so
// that what both must do, such as reading, drops out; on the runs of its hottest block; and on
// those of each block, as a costly input is often reached through one that only takes some branch
// more often.
//
// A motif that does much better than the last is measured at two larger sizes, against the
// reference. If the suspect's steps grow faster there, or are far more, it is drawn at the bounds.
// That costs as much as a thousand motifs, so unless its steps promise a sure timeout, it first
// waits a while for a better one.

#include "judge/hunt/follow_cost.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gauntlet::judge {
namespace {

constexpr gen::Keeping kClimbing{.rivals = 2, .most_bytes = 256 << 20};
constexpr std::uint64_t kSmallSize = 384;
constexpr std::uint64_t kLeastSize = 16;
constexpr std::array<std::uint64_t, 2> kRungs{1536, 6144};
constexpr std::array<std::uint64_t, 2> kWayUp{40'000, 120'000};
constexpr std::uint64_t kFullSize = 1'000'000;  // at least, so that its root can fill a grid
constexpr std::uint64_t kFreshStarts = 48;
constexpr std::size_t kLeaders = 8;
constexpr std::uint64_t kMotifsToGoStale = 6000;
// The best motif so far goes to the bounds after so many, and after four times as many, ...
constexpr std::uint64_t kFirstRegardless = 1000;
constexpr std::uint64_t kMotifsToWait = 1000;
constexpr int kLateShare = 3;  // the last third of the time
// No program takes more in a second.
constexpr double kMostStepsInSecond = 4e9;
constexpr double kSteeperBy = 0.25;  // than the reference, in the power of the size
constexpr double kCostlierBy = 16;   // than is expected, however it grows

struct Rung {
  std::optional<gen::Input> input;
  TracedRun suspect;
  TracedRun reference;
};

std::optional<double> power_between(const std::array<Rung, 2>& rungs, TracedRun Rung::*whose) {
  std::array<double, 2> steps{};
  std::array<double, 2> values{};
  for (std::size_t i = 0; i < rungs.size(); ++i) {
    const std::optional<gen::Input>& input = rungs[i].input;
    const std::optional<Trace>& trace = (rungs[i].*whose).trace;
    if (!input || !trace) return std::nullopt;
    steps[i] = static_cast<double>(trace->steps() + 1);
    values[i] = static_cast<double>(input->size().values + 1);
  }
  if (values[1] < 2 * values[0]) return std::nullopt;
  return std::log(steps[1] / steps[0]) / std::log(values[1] / values[0]);
}

}  // namespace

CostFollower::CostFollower(const Arena& arena, Tracers tracers, std::uint64_t seed,
                           Workers& workers)
    : tracers_(tracers),
      motifs_(arena.space()),
      engine_(arena.space(), kClimbing, gen::derive_seed(seed, "cost", 0), workers),
      workers_(workers),
      full_size_(std::max(arena.space().largest_scale(), kFullSize)),
      small_size_(std::min(arena.space().largest_scale(), kSmallSize)),
      sure_steps_(kMostStepsInSecond * to_seconds(arena.problem().limits.time)),
      next_regardless_(kFirstRegardless) {}

bool CostFollower::applies() const {
  const bool brute_force = too_slow_ > 2 && 8 * too_slow_ > engine_.proposed();
  return motifs_.exist() && small_size_ >= kLeastSize && !brute_force;
}

Prospect CostFollower::prospect() const {
  if (engine_.proposed() - proposed_when_new_ > kMotifsToGoStale) return Prospect::kStale;
  return stood_out_ ? Prospect::kGood : Prospect::kUsual;
}

// A newcomer replaces its equal, so that the leaders drift and stay unlike each other.
void CostFollower::Board::add(std::int64_t score, const gen::Found& found) {
  std::erase_if(leaders, [&](const auto& old) { return old.first == score; });
  leaders.emplace(std::ranges::find_if(leaders, [&](const auto& old) { return old.first < score; }),
                  score, found);
  leaders.resize(std::min(leaders.size(), kLeaders));
}

// What a program does on any input, such as clearing a table, is no part of its growth.
void CostFollower::measure_start() {
  auto& start = start_.emplace();
  gen::Rng rng(0);
  const gen::Input tiny = engine_.space().sample({1, 0, true}, rng);
  const Trace trace = tracers_.run_suspect(workers_.first(), tiny).trace.value_or(Trace{});
  for (const Trace::Block& block : trace.blocks) {
    start[block.site] = static_cast<std::int64_t>(block.runs);
  }
}

gen::Motif CostFollower::propose(gen::Rng& rng) const {
  const Board& board = boards_[rng.one_in(3) ? 1 : 0];
  if (engine_.pool().empty() || engine_.proposed() < kFreshStarts || rng.one_in(8)) {
    return motifs_.fresh(rng);
  }
  const bool leads = !board.leaders.empty() && !rng.one_in(3);
  const gen::Found& parent = leads ? rng.pick(board.leaders).second : engine_.pool().pick(rng);
  return motifs_.mutated(*parent->motif, rng);
}

CostFollower::Work CostFollower::observe(Worker& worker, gen::Candidate& candidate) const {
  const gen::Input& input = candidate.input();
  Work work{.usual = static_cast<std::int64_t>(input.text().size())};
  if (tracers_.reference != nullptr) {
    const TracedRun reference = tracers_.run_reference(worker, input);
    work.too_slow = reference.timed_out;
    if (!reference.succeeded || !reference.trace) return work;
    work.usual = static_cast<std::int64_t>(reference.trace->steps());
  }
  const TracedRun run = tracers_.run_suspect(worker, input);
  work.failed = !run.succeeded;
  if (work.failed || !run.trace || !start_) return work;
  for (const Trace::Block& block : run.trace->blocks) {
    const auto always = start_->find(block.site);
    const std::int64_t runs =
        static_cast<std::int64_t>(block.runs) - (always != start_->end() ? always->second : 0);
    if (runs <= 0) continue;
    work.steps += runs;
    work.hottest = std::max(work.hottest, runs);
    candidate.signals.push_back({block.site, runs});
  }
  return work;
}

double CostFollower::expected_steps(double usual) const {
  return std::min(ratios_[ratios_.size() / 2] * usual, 1e18);
}

void CostFollower::rank(const gen::Found& found, const Work& work) {
  const auto usual = static_cast<double>(work.usual + 1);
  if (ratios_.size() < kFreshStarts) {
    const double ratio = static_cast<double>(work.steps) / usual;
    ratios_.insert(std::ranges::upper_bound(ratios_, ratio), ratio);
  }
  boards_[0].add(work.steps - static_cast<std::int64_t>(expected_steps(usual)), found);
  boards_[1].add(work.hottest, found);
}

void CostFollower::consider(const gen::Motif& motif, bool regardless, Trail& trail) {
  std::array<Rung, 2> rungs;
  workers_.for_each(rungs.size(), [&](std::size_t i, Worker& worker) {
    const std::optional<gen::Input>& input = rungs[i].input = motifs_.at(motif, kRungs[i]);
    if (!input) return;
    rungs[i].suspect = tracers_.run_suspect(worker, *input);
    if (tracers_.reference != nullptr) rungs[i].reference = tracers_.run_reference(worker, *input);
  });
  for (const Rung& rung : rungs) {
    if (!rung.input) return;
    trail.cost += Lanes::cost_of(rung.input->text().size());
    if (!rung.suspect.succeeded) trail.promising.push_back(*rung.input);
  }
  // Without a power, either the bounds lie below the rungs or the suspect did not get up them.
  if (const std::optional<double> power = power_between(rungs, &Rung::suspect)) {
    steepest_ = std::max(steepest_.value_or(0), *power);
    const double allowed = power_between(rungs, &Rung::reference).value_or(1) + kSteeperBy;
    const std::uint64_t steps = rungs[1].suspect.trace.value_or(Trace{}).steps();
    const std::optional<Trace>& reference = rungs[1].reference.trace;
    const auto usual =
        static_cast<double>(reference ? reference->steps() : rungs[1].input->text().size());
    const bool stands_out =
        *power >= allowed || static_cast<double>(steps) > kCostlierBy * expected_steps(usual);
    if (!regardless && (!stands_out || steps < 2 * promoted_steps_)) return;
    promoted_steps_ = std::max(promoted_steps_, steps);
    if (stands_out && !regardless) {
      stood_out_ = true;
      const double growth = static_cast<double>(engine_.space().largest_scale()) / kRungs[1];
      if (static_cast<double>(steps) * std::pow(growth, *power) < sure_steps_) {
        if (!waiting_) waits_until_ = engine_.proposed() + kMotifsToWait;
        waiting_ = motif;
        return;
      }
    }
  }
  promote(motif, !regardless, trail);
}

void CostFollower::promote(const gen::Motif& motif, bool by_steps, Trail& trail) const {
  // A motif can lose its sting on the way to the bounds, as when its values run out of room.
  for (const std::uint64_t size : kWayUp) {
    if (!by_steps || size >= engine_.space().largest_scale()) break;
    if (auto input = motifs_.at(motif, size)) trail.promising.push_back(std::move(*input));
  }
  if (auto full = motifs_.at(motif, full_size_)) trail.promising.push_back(std::move(*full));
}

Trail CostFollower::next(std::size_t count, Clock::time_point deadline) {
  if (!start_) measure_start();
  std::vector<Work> works(count);
  const std::vector<gen::Found>& batch = engine_.batch(
      count,
      [&](std::size_t, gen::Rng& rng) -> std::optional<gen::Candidate> {
        if (Clock::now() > deadline) return std::nullopt;
        auto motif = std::make_shared<const gen::Motif>(propose(rng));
        std::optional<gen::Input> input = motifs_.at(*motif, small_size_);
        if (!input) return std::nullopt;
        return gen::Candidate{.tried = {std::move(*input)}, .motif = std::move(motif)};
      },
      [&](Worker& worker, gen::Candidate& candidate) {
        works[candidate.index] = observe(worker, candidate);
      });

  Trail trail;
  for (const gen::Found& found : batch) {
    if (!found) continue;
    ++trail.inputs;
    trail.cost += Lanes::cost_of(found->input().text().size());
    const Work& work = works[found->index];
    if (work.too_slow) ++too_slow_;
    if (work.failed) trail.promising.push_back(found->input());
    if (!found->signals.empty()) rank(found, work);
  }

  // The time that is left may be all that it has.
  const bool is_late = deadline - Clock::now() < (deadline - began_) / kLateShare;
  if (waiting_ && (engine_.proposed() >= waits_until_ || is_late)) {
    promote(*std::exchange(waiting_, std::nullopt), true, trail);
  }
  const bool regardless = !stood_out_ && engine_.proposed() >= next_regardless_;
  if (regardless) next_regardless_ *= 4;
  gen::Found last;
  for (Board& board : boards_) {
    if (board.leaders.empty() || Clock::now() > deadline) continue;
    const auto& [score, found] = board.leaders.front();
    const bool better = score > board.considered + board.considered / 3;
    if (better) {
      board.considered = score;
      proposed_when_new_ = engine_.proposed();
    }
    if ((!better && !regardless) || found == last) continue;
    consider(*found->motif, regardless && !last, trail);
    last = found;
  }
  return trail;
}

}  // namespace gauntlet::judge
