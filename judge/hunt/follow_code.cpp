// The pool holds an input for each block with about how often it ran, for each way that a
// comparison went, and for each comparison the input that brought its sides closest. Half of the
// candidates are edits of those, or fresh. The others aim at one comparison, mostly at one that has
// never been a tie or never gone both ways, since the code behind that has not run yet.

#include "judge/hunt/follow_code.h"

#include <algorithm>
#include <bit>

#include "core/base/text.h"
#include "gen/search/aim.h"
#include "judge/hunt/lanes.h"

namespace gauntlet::judge {
namespace {

constexpr gen::Keeping kFollowing{.rivals = 4, .longest_input = 64 << 10, .most_bytes = 64 << 20};
constexpr std::uint64_t kEditedScale = 32;
constexpr std::uint64_t kMostTiesCounted = 32;
constexpr std::uint64_t kInputsToGoStale = 4000;

enum class Sign { kBlock, kWays, kNearness };

gen::Feature feature_at(Sign sign, bool of_reference, Trace::Site site, std::uint64_t detail = 0) {
  const std::uint64_t kind = 2 * static_cast<std::uint64_t>(sign) + (of_reference ? 1 : 0);
  return kind << 56 | detail << 32 | site;
}

// 0, 1, 2 and 3 stand for themselves, and larger counts for their power of two, up to 128.
std::uint64_t rough_count(std::uint64_t count) {
  return count < 4 ? count : 1 + std::bit_width(std::min<std::uint64_t>(count, 128));
}

// More ties come first, as they are the letters of a word that have been matched so far.
std::int64_t nearness(const Trace::Comparison& seen) {
  constexpr int kExactBits = 48;
  const gen::Int gap = gen::magnitude(gen::Int{seen.left} - seen.right);
  const gen::Int far = std::min(gap, (gen::Int{1} << kExactBits) + (gap >> (64 - kExactBits)));
  return static_cast<std::int64_t>((gen::Int{std::min(seen.ties, kMostTiesCounted)} << 52) - far);
}

void add_signals(const Trace& trace, bool of_reference, std::vector<gen::Signal>& signals) {
  for (const Trace::Block& block : trace.blocks) {
    signals.push_back(
        {feature_at(Sign::kBlock, of_reference, block.site, rough_count(block.runs))});
  }
  for (const Trace::Comparison& seen : trace.comparisons) {
    const std::uint64_t ways =
        4 * rough_count(seen.ties) + (seen.less ? 2 : 0) + (seen.greater ? 1 : 0);
    signals.push_back({feature_at(Sign::kWays, of_reference, seen.site, ways)});
  }
}

void add_nearness(const Trace& trace, bool of_reference, std::vector<gen::Signal>& signals) {
  for (const Trace::Comparison& seen : trace.comparisons) {
    if (seen.left == seen.right) continue;
    signals.push_back({feature_at(Sign::kNearness, of_reference, seen.site), nearness(seen)});
  }
}

// What the left side is to exceed the right by, for the comparison to go a new way.
int wanted_gap(const Trace::Comparison& ever) {
  if (ever.ties == 0) return 0;
  return !ever.greater ? 1 : !ever.less ? -1 : 0;
}

}  // namespace

CodeFollower::CodeFollower(const Arena& arena, Tracers tracers, const gen::Clues& clues,
                           std::vector<gen::Input> known, std::uint64_t seed, Workers& workers)
    : arena_(arena),
      tracers_(tracers),
      engine_(gen::InputSpace(arena.description(), Node::map(), &clues), kFollowing,
              gen::derive_seed(seed, "code", 0), workers),
      moduli_(clues.numbers),
      known_(std::move(known)) {
  moduli_.push_back(1'000'000'007);  // which is mostly written as a sum
}

bool CodeFollower::is_stale() const {
  return engine_.proposed() - proposed_when_new_ > kInputsToGoStale;
}

std::size_t CodeFollower::pick_target(gen::Rng& rng) const {
  const bool any = open_.empty() || rng.one_in(4);
  const auto draw = [&] { return any ? rng.below(targets_.size()) : rng.pick(open_); };
  const std::size_t one = draw();
  const std::size_t other = draw();
  return targets_[one].tries <= targets_[other].tries ? one : other;
}

gen::Candidate CodeFollower::propose(std::size_t index, Notes& notes, gen::Rng& rng) const {
  if (!known_.empty()) return {{known_[index]}};
  const gen::Pool& pool = engine_.pool();
  if (pool.empty() || rng.one_in(6)) return engine_.fresh({std::uint64_t{1} << rng.below(7)}, rng);
  if (targets_.empty() || rng.one_in(2)) return engine_.bred({kEditedScale}, rng);
  notes.target = pick_target(rng);
  const Target& target = targets_[*notes.target];
  // The closest input may be a dead end, so others get a chance too.
  const gen::Pool::Niche* closest =
      pool.find(feature_at(Sign::kNearness, target.of_reference, target.ever.site));
  const gen::Found& start =
      closest != nullptr && !rng.one_in(3) ? closest->held[0] : pool.pick(rng);
  return {.tried = {start->input()}, .signature = rng.next()};
}

TracedRun CodeFollower::run(Worker& worker, bool reference, const gen::Input& input,
                            Notes& notes) const {
  notes.cost += Lanes::cost_of(input.text().size());
  return reference ? tracers_.run_reference(worker, input) : tracers_.run_suspect(worker, input);
}

std::optional<gen::Input> CodeFollower::aimed(Worker& worker, const gen::Candidate& start,
                                              const Target& target, const Filter& worth_running,
                                              Notes& notes) const {
  bool timed_out = false;
  const auto compared = [&](const gen::Input& input) -> std::optional<Trace::Comparison> {
    if (timed_out || !worth_running(input)) return std::nullopt;
    const TracedRun done = run(worker, target.of_reference, input, notes);
    timed_out = done.timed_out;
    // A crash is as good as a hit.
    if (!done.succeeded && !target.of_reference) return Trace::Comparison{.ties = UINT64_MAX};
    return done.trace ? done.trace->comparison_at(target.ever.site) : std::nullopt;
  };
  const std::optional<Trace::Comparison> before = compared(start.input());
  if (!before || before->ties == UINT64_MAX) return std::nullopt;
  const int wanted = wanted_gap(target.ever);
  const auto sides_of = [&](const Trace::Comparison& seen) {
    const bool hit = wanted == 0 ? seen.ties > before->ties : wanted > 0 ? seen.greater : seen.less;
    return hit ? gen::Sides{} : gen::Sides{seen.left, gen::Int{seen.right} + wanted};
  };
  const auto measure = [&](const gen::Input& input) -> std::optional<gen::Sides> {
    const std::optional<Trace::Comparison> seen = compared(input);
    return seen ? std::optional(sides_of(*seen)) : std::nullopt;
  };
  gen::Rng rng(start.signature);
  return gen::aim(engine_.space(), start.input(), sides_of(*before), moduli_, measure, rng);
}

void CodeFollower::observe(Worker& worker, gen::Candidate& candidate, Notes& notes) const {
  const gen::Input& input = candidate.input();
  std::optional<std::string> expected;
  if (tracers_.reference != nullptr) {
    TracedRun answer = run(worker, true, input, notes);
    if (!answer.succeeded) return;
    notes.traces[1] = std::move(answer.trace);
    expected = std::move(answer.output);
  } else if (arena_.solves_cheaply()) {
    Case solved = arena_.solve(worker, input, arena_.usual_patience());
    if (!solved.ready()) return;
    expected = std::move(solved.answer);
  }
  TracedRun actual = run(worker, false, input, notes);
  notes.ran = true;
  notes.traces[0] = std::move(actual.trace);
  for (const bool reference : {false, true}) {
    if (const auto& trace = notes.traces[reference])
      add_signals(*trace, reference, candidate.signals);
  }
  const auto is_new = [&](const gen::Signal& signal) {
    return engine_.pool().find(signal.feature) == nullptr;
  };
  notes.promising = !actual.succeeded || !expected ||
                    split_words(*expected) != split_words(actual.output) ||
                    std::ranges::any_of(candidate.signals, is_new);
  for (const bool reference : {false, true}) {
    if (const auto& trace = notes.traces[reference])
      add_nearness(*trace, reference, candidate.signals);
  }
}

void CodeFollower::learn(const Notes& notes) {
  if (notes.target) ++targets_[*notes.target].tries;
  const std::size_t reached = blocks_.size() + targets_.size();
  for (const bool reference : {false, true}) {
    const std::optional<Trace>& trace = notes.traces[reference];
    if (!trace) continue;
    for (const Trace::Block& block : trace->blocks) {
      if (!reference) blocks_.insert(block.site);
    }
    for (const Trace::Comparison& seen : trace->comparisons) {
      const gen::Feature feature = feature_at(Sign::kNearness, reference, seen.site);
      const auto [place, is_new] = target_places_.emplace(feature, targets_.size());
      if (is_new) targets_.push_back({reference, seen});
      Target& target = targets_[place->second];
      if (std::min(seen.ties, kMostTiesCounted) > target.ever.ties) target.tries = 0;
      target.ever.ties = std::max(target.ever.ties, seen.ties);
      target.ever.less |= seen.less;
      target.ever.greater |= seen.greater;
    }
  }
  if (blocks_.size() + targets_.size() > reached) proposed_when_new_ = engine_.proposed();
}

Trail CodeFollower::next(std::size_t count, const Filter& worth_running,
                         Clock::time_point deadline) {
  const auto hash = [](const gen::Input& input) { return std::hash<std::string>()(input.text()); };
  const Filter in_time = [&](const gen::Input& input) {
    return Clock::now() < deadline && worth_running(input);
  };
  std::vector<Notes> all(known_.empty() ? count : known_.size());
  const std::vector<gen::Found>& batch = engine_.batch(
      all.size(), [&](std::size_t index, gen::Rng& rng) { return propose(index, all[index], rng); },
      [&](Worker& worker, gen::Candidate& candidate) {
        Notes& notes = all[candidate.index];
        if (notes.target) {
          auto moved = aimed(worker, candidate, targets_[*notes.target], in_time, notes);
          if (!moved) return;
          candidate.tried = {std::move(*moved)};
        }
        if (seen_.contains(hash(candidate.input())) || !in_time(candidate.input())) return;
        observe(worker, candidate, notes);
      });
  known_.clear();

  Trail trail;
  for (std::size_t i = 0; i < all.size(); ++i) {
    learn(all[i]);
    trail.cost += all[i].cost;
    if (!all[i].ran || !seen_.insert(hash(batch[i]->input())).second) continue;
    ++trail.inputs;
    if (all[i].promising) trail.promising.push_back(batch[i]->input());
  }
  trail.cost /= 2;  // an ordinary input takes two runs
  open_.clear();
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    const Trace::Comparison& ever = targets_[i].ever;
    if (ever.ties == 0 || !ever.less || !ever.greater) open_.push_back(i);
  }
  return trail;
}

}  // namespace gauntlet::judge
