// The shrinker deletes and lowers, and stops where no such edit keeps the fault. In a simulation,
// where every step depends on the ones before, that is often well above the smallest input. So a
// small result is then mutated at random, moving to any input that fails and is little longer, and
// shrunk again from wherever that walk gets shorter.
//
// Every candidate that times out costs a whole time limit. Most timeouts are endless loops, which a
// tenth of the limit shows as well, so that is tried first. If the result passes under the real
// limit, the program is merely slow, and the work starts again under a raised limit, so that the
// final input does not sit on the edge between two verdicts.

#include "judge/hunt/minimize.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "gen/shrink/shrink.h"

namespace gauntlet::judge {
namespace {

using std::chrono::seconds;

constexpr Duration kShrinkTime = seconds(45);
constexpr Duration kWalkTime = seconds(10);
constexpr Duration kEndlessLoopTime = seconds(6);
constexpr Duration kSlowProgramTime = seconds(15);
constexpr double kEndlessLoopFactor = 0.1;

constexpr std::uint64_t kLeastToWalk = 13;  // values
constexpr std::uint64_t kMostToWalk = 200;
constexpr std::uint64_t kFruitlessRuns = 4000;
constexpr std::size_t kStepsAtOnce = 16;
// Of the inputs that are drawn at one scale, to stand in for a longer one.
constexpr std::uint64_t kMostDrawn = 48;
constexpr std::uint64_t kDrawnRows = 20'000;

// The name of an uncaught exception or of a sanitizer's finding: what a script's or a sanitized
// program's exit code does not tell.
std::string cause_in(const std::string& errors) {
  std::string cause;
  const std::vector<std::string> words = split_words(errors);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i].substr(0, words[i].rfind(':'));
    if (word.ends_with("Sanitizer") && i + 1 < words.size()) return words[i + 1];
    if (word.ends_with("Error") || word.ends_with("Exception")) cause = word;
  }
  return cause;
}

std::string kind_of(const Outcome& outcome) {
  if (outcome.verdict != Verdict::kRE) return std::string(to_string(outcome.verdict));
  return outcome.message + '\n' + cause_in(outcome.detail);
}

class Minimizer {
 public:
  Minimizer(const Arena& arena, const Program& program, Attempt failure,
            const MinimizeOptions& options, Workers& workers)
      : arena_(arena),
        program_(program),
        options_(options),
        workers_(workers),
        kind_(kind_of(failure.outcome)),
        result_{std::move(failure)} {}

  Counterexample run() {
    try {
      if (result_.attempt.outcome.verdict == Verdict::kTLE) {
        minimize_timeout();
      } else {
        minimize_failure();
      }
    } catch (const Interrupted&) {
      consume_interrupt();
      result_.ending = Counterexample::Ending::kInterrupted;
    }
    return std::move(result_);
  }

 private:
  void minimize_failure() {
    begin(kShrinkTime, 1);
    shrink(result_.attempt);
    if (out_of_time()) result_.ending = Counterexample::Ending::kOutOfTime;
    if (options_.thorough && !out_of_time() && !arena_.promise().is_only_planted()) walk();
    result_.repeats = arena_.run(workers_.first(), program_, result_.attempt.on).failed();
  }

  void minimize_timeout() {
    Attempt hasty = result_.attempt;
    begin(kEndlessLoopTime, kEndlessLoopFactor);
    shrink(hasty);
    if (!adopt_if_slow(hasty)) {
      hasty = result_.attempt;
      begin(kSlowProgramTime, kClearTimeout);
      shrink(hasty);
      adopt_if_slow(hasty);
    }
    if (cut_short_) result_.ending = Counterexample::Ending::kOutOfTime;
  }

  bool adopt_if_slow(const Attempt& shrunk) {
    Worker& worker = workers_.first();
    if (shrunk.on.input.text() == result_.attempt.on.input.text()) return !cut_short_;
    Attempt real = confirmed(arena_, program_, arena_.run(worker, program_, shrunk.on), worker);
    if (real.outcome.verdict != Verdict::kTLE) return false;
    result_.attempt = std::move(real);
    return true;
  }

  void begin(Duration time, double time_factor) {
    deadline_ = Clock::now() + std::min(time, options_.longest_stage);
    time_factor_ = time_factor;
    cut_short_ = false;
  }

  bool out_of_time() const { return Clock::now() > deadline_; }

  // `best` follows every step, so that Ctrl-C loses nothing.
  void shrink(Attempt& best) {
    const Promise& promise = arena_.promise();
    const bool is_fragile = promise.is_stated() && best.on.input.size().values > kMostToWalk;
    if (is_fragile || (promise.is_only_planted() && best.on.input.planting() == nullptr))
      draw_smaller(best);
    if (best.on.input.planting() != nullptr) shrink_planted(best);
    if (promise.is_only_planted()) return;
    gen::shrink(arena_.space(), best.on.input, workers_.size(),
                [&](const std::vector<gen::Input>& candidates) {
                  return trial(try_each(candidates, best));
                });
  }

  gen::Trial trial(std::optional<std::size_t> first_failing) {
    cut_short_ = out_of_time();
    return {first_failing, cut_short_};
  }

  // Edits the values that the input was planted from, so that each step keeps the promise.
  void shrink_planted(Attempt& best) {
    const gen::Planting start = *best.on.input.planting();
    gen::shrink(arena_.promise().space_of(start), start.drawn, workers_.size(),
                [&](const std::vector<gen::Input>& candidates) {
                  std::vector<gen::Input> inputs;
                  std::vector<std::size_t> places;
                  for (std::size_t i = 0; i < candidates.size(); ++i) {
                    const auto input = arena_.promise().harvest({start.group, candidates[i]});
                    if (!input) continue;
                    inputs.push_back(*input);
                    places.push_back(i);
                  }
                  const std::optional<std::size_t> first = try_each(inputs, best);
                  return trial(first ? std::optional(places[*first]) : std::nullopt);
                });
  }

  // Deleting from a long input may always break the promise. So shorter ones that keep it are tried
  // first, for a third of the time at most.
  void draw_smaller(Attempt& best) {
    const Clock::time_point end = Clock::now() + (deadline_ - Clock::now()) / 3;
    arena_.promise().search(options_.patience, options_.seed, workers_, end);
    gen::Rng rng(gen::derive_seed(options_.seed, "smaller", 0));
    const std::uint64_t values = best.on.input.size().values;
    const std::uint64_t largest = arena_.space().largest_scale();
    for (std::uint64_t scale = 1; scale < 2 * std::min(values, largest) && Clock::now() < end;
         scale *= 2) {
      std::vector<gen::Input> inputs;
      for (std::uint64_t i = 0; i < std::clamp<std::uint64_t>(kDrawnRows / scale, 2, kMostDrawn);
           ++i) {
        const std::optional<gen::Input> input =
            arena_.promise().draw(std::min(scale, largest), rng);
        if (input && input->size().values < values) inputs.push_back(*input);
      }
      if (try_each(inputs, best)) return;
    }
  }

  // False for a fixed layout, and for the smallest input.
  bool can_be_shorter(const gen::Input& input, gen::Rng& rng) const {
    constexpr int kTries = 100;
    for (int i = 0; i < kTries; ++i) {
      if (arena_.space().mutate(input, rng).size().values < input.size().values) return true;
    }
    return false;
  }

  void walk() {
    begin(kWalkTime, 1);
    gen::Rng rng(gen::derive_seed(options_.seed, "walk", 0));
    Attempt at = result_.attempt;
    if (at.on.input.size().values > kMostToWalk || !can_be_shorter(at.on.input, rng)) return;
    for (std::uint64_t fruitless = 0; fruitless < kFruitlessRuns && !out_of_time();) {
      const std::uint64_t values = result_.attempt.on.input.size().values;
      if (values < kLeastToWalk) return;
      const std::optional<std::size_t> first =
          try_each(neighbours(at.on.input, values + values / 4, rng), at);
      fruitless += first ? *first + 1 : kStepsAtOnce;
      if (at.on.input.size().values < values) {
        result_.attempt = at;
        shrink(result_.attempt);
        at = result_.attempt;
        fruitless = 0;
      }
    }
  }

  std::vector<gen::Input> neighbours(const gen::Input& input, std::uint64_t most_values,
                                     gen::Rng& rng) const {
    std::vector<gen::Input> found;
    for (std::size_t tries = 0; found.size() < kStepsAtOnce && tries < 8 * kStepsAtOnce; ++tries) {
      gen::Input next = arena_.space().mutate(input, rng);
      if (next.size().values <= most_values && next.text() != input.text()) found.push_back(next);
    }
    return found;
  }

  // The first input that shows the fault; its attempt replaces `best`.
  std::optional<std::size_t> try_each(const std::vector<gen::Input>& inputs, Attempt& best) {
    std::vector<std::optional<Attempt>> failures(inputs.size());
    std::atomic<std::size_t> failed_at = inputs.size();
    workers_.for_each(inputs.size(), [&](std::size_t i, Worker& worker) {
      if (i > failed_at || out_of_time()) return;
      const Case solved = arena_.solve(worker, inputs[i], options_.patience);
      if (!solved.ready()) return;
      Attempt attempt = arena_.run(worker, program_, solved, time_factor_);
      if (kind_of(attempt.outcome) != kind_) return;
      if (options_.counts && !options_.counts(attempt)) return;
      failures[i] = std::move(attempt);
      failed_at = i;
    });
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      ++result_.runs;
      if (std::optional<Attempt>& failure = failures[i]) {
        best = std::move(*failure);
        progress_.show(fmt::format("{} after {}", to_string(Bytes{best.on.input.text().size()}),
                                   counted(result_.runs, "run")));
        return i;
      }
    }
    return std::nullopt;
  }

  const Arena& arena_;
  const Program& program_;
  const MinimizeOptions options_;
  Workers& workers_;
  const std::string kind_;
  Counterexample result_;
  Clock::time_point deadline_;
  double time_factor_ = 1;
  bool cut_short_ = false;  // whether the latest shrink ran out of time
  Progress progress_{"shrinking", 0};
};

}  // namespace

Counterexample minimize(const Arena& arena, const Program& program, Attempt failure,
                        const MinimizeOptions& options, Workers& workers) {
  return Minimizer(arena, program, std::move(failure), options, workers).run();
}

}  // namespace gauntlet::judge
