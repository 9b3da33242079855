// Samples show what is valid, and never what is not. So the hunt moves outwards in four stages:
// inputs with every regularity of the samples; those without their styles; those with only the
// likely rules; and any that fit the layout and that the reference copes with. Each has a short
// turn first, as most faults are shallow, and then its share of the budget.
//
// A failure counts as a counterexample if it lacks nothing but styles, or is an overflow that the
// code gives reason to expect. Otherwise the hunt goes on. If it finds nothing better, that failure
// is shown, with what the statement has to allow, and the hunt is inconclusive.

#include "judge/hunt/sample_hunt.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "gen/tree/value.h"
#include "judge/hunt/answers.h"
#include "judge/hunt/guess.h"

namespace gauntlet::judge {
namespace {

using std::chrono::milliseconds;

// Of the budget. What they leave goes to the widest stage whose failures count.
constexpr std::array kStageShares{0.6, 0.3, 0.07, 0.03};
constexpr std::array kSharesWithValidator{0.2, 0.1, 0.3, 0.4};
constexpr Budget kLaterFirstTurn{100, milliseconds(1500)};
constexpr std::array kFirstTurns{Budget{300, milliseconds(2000)}, kLaterFirstTurn, kLaterFirstTurn,
                                 kLaterFirstTurn};
constexpr Budget kLookForCloser{500, milliseconds(2000)};
constexpr Budget kLookForTamer{150, milliseconds(1000)};
constexpr std::size_t kMostTamings = 8;
constexpr std::size_t kMostLessons = 12;
constexpr std::size_t kSeveralSamples = 3;

void add_skipped(Skipped& total, const Skipped& more) {
  if (more.count == 0) return;
  total.add(more.smallest, more.reason);
  total.count += more.count - 1;
}

}  // namespace

gen::Claims SampleHunt::claims_of(Stage stage) const {
  using enum gen::Regularity::Weight;
  if (stage == Stage::kWidest) return guesswork_.shown_rules();
  if (stage == Stage::kClosest) return guesswork_.all();
  return guesswork_.as_likely_as(stage == Stage::kPlain ? kPossibleRule : kRule);
}

Budget SampleHunt::rest_of(double share, const Spent& spent, const Budget& most) const {
  Budget rest{.runs = most.runs};
  if (budget_.runs) {
    const std::uint64_t allowed =
        share < 1
            ? static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(*budget_.runs)))
            : *budget_.runs;
    rest.runs = std::min({most.runs.value_or(UINT64_MAX), allowed - std::min(allowed, spent.runs),
                          *budget_.runs - std::min(*budget_.runs, total_.runs + total_.traced)});
  }
  // A hunt that counts only runs does not look at the clock, so that it repeats.
  if (budget_.time) {
    const auto left = std::chrono::duration_cast<Duration>(start_ + *budget_.time - Clock::now());
    rest.time = std::max(Duration(0), std::min({most.time.value_or(Duration::max()),
                                                scaled(*budget_.time, share) - spent.time, left}));
  }
  return rest;
}

bool SampleHunt::is_refusal(const Attempt& failure) const {
  return is_own_refusal(failure.outcome) || expects_infinity(failure) ||
         guesswork_.is_left_unanswered(failure) || guesswork_.has_unseen_sign(failure.on);
}

FailureFilter SampleHunt::which_count() const {
  return [this](const Attempt& attempt) {
    return guesswork_.is_answered(attempt.on) && !(past_refusals_ && is_refusal(attempt));
  };
}

// Whether the hunt's inputs turn out to have lacked a rule.
bool SampleHunt::learn(const Hunt& done, const gen::Claims& kept) {
  std::optional<Case> probe;
  if (done.failures[0] && done.skips.unsolved.count == 0) probe = guesswork_.try_reference(kept);
  const bool crashed =
      done.skips.unsolved.count > 0 || (probe && probe->status != Case::Status::kTooSlow);
  const Skipped& skipped = crashed ? done.skips.unsolved : done.skips.too_slow;
  if (!probe && skipped.count == 0) return false;
  const std::string input = probe ? probe->input.text() : skipped.smallest;

  const gen::Claims all = guesswork_.all();
  if (kept == all) too_slow_anyway_ |= !crashed;
  const bool can_tell = !unexplained_.contains(all) && (crashed || !too_slow_anyway_);
  if (can_tell && guesswork_.shown_rules().size() < kMostLessons &&
      guesswork_.learn_from(input, !crashed, kept)) {
    return true;
  }
  // On an input no larger than the samples, a timeout is a hang.
  if (crashed ||
      std::ranges::none_of(guesswork_.broken_by(input, kept), &gen::Regularity::is_ceiling))
    unexplained_.emplace(kept, input);
  return false;
}

void SampleHunt::hunt_in(Stage stage, double share, const Budget& most, const HuntOnce& hunt_once) {
  for (bool again = true; again && !total_.interrupted;) {
    const gen::Claims kept = claims_of(stage);
    Spent& spent = spent_[static_cast<std::size_t>(stage)];
    const Budget budget = rest_of(share, spent, most);
    if (budget.runs == 0U || budget.time == Duration(0) || exhausted_.contains(kept)) return;
    const std::unique_ptr<const Reading> reading = guesswork_.reading(kept);
    Hunt done = hunt_once(reading->arena, budget, gen::derive_seed(seed_, "stage", hunts_++),
                          which_count());
    spent.runs += done.runs + done.traced;
    spent.time += done.took;
    total_.traced += done.traced;
    total_.largest = std::max(total_.largest, done.largest);
    if (total_.followed.empty() || !total_.followed[0]) total_.followed = done.followed;
    total_.runs += done.runs;
    total_.transient_timeouts += done.transient_timeouts;
    total_.interrupted = done.interrupted;
    again = !done.interrupted && learn(done, kept);
    if (again) continue;

    add_skipped(total_.skips.refused, done.skips.refused);
    add_skipped(total_.skips.too_slow, done.skips.too_slow);
    add_skipped(total_.skips.unsolved, done.skips.unsolved);
    add_skipped(total_.skips.unjudged, done.skips.unjudged);
    if (done.exhausted) exhausted_.insert(kept);
    if (done.failures[0]) {
      total_.failures[0] = std::move(done.failures[0]);
      found_with_ = kept;
    }
  }
}

// Whoever holds an answer in 64 bits expects numbers that large, or does so by habit. Of several
// samples, one mostly shows such numbers if they are allowed.
bool SampleHunt::is_expected_overflow(const Attempt& failure) const {
  return expects_wide_answers_ && outgrows_32_bits(failure) &&
         guesswork_.inferrer().some_samples(kSeveralSamples).size() < kSeveralSamples;
}

// For a failure that says more than the one in hand.
void SampleHunt::look_closer(Stage stage, const HuntOnce& hunt_once) {
  const auto refused = [&] { return is_refusal(total_.failures[0].value()); };
  const Attempt& first = total_.failures[0].value();
  if (is_expected_overflow(first) || is_supplied(widest().problem(), first.on.input.text())) return;
  past_refusals_ = true;
  for (const Stage closer : kStages) {
    if (closer > stage || (!refused() && found_with_ == claims_of(closer))) break;
    hunt_in(closer, 1, kLookForCloser, hunt_once);
    if (!refused() && found_with_ == claims_of(closer)) break;
  }
  past_refusals_ = !refused();
}

Grounds SampleHunt::grounds_of(const Attempt& failure, const gen::Claims& kept) const {
  return {.verdict = failure.outcome.verdict,
          .broken = guesswork_.broken_by(failure.on.input.text(), kept),
          .is_expected_overflow = is_expected_overflow(failure)};
}

// Right programs often differ on inputs that the statement rules out. That must not hide a rare
// fault on those that it allows.
void SampleHunt::hunt_past_doubt(const HuntOnce& hunt_once) {
  const auto in_doubt = [&] {
    const Attempt& failure = total_.failures[0].value();
    return !is_supplied(widest().problem(), failure.on.input.text()) &&
           rests_on_bold_guess(grounds_of(failure, found_with_));
  };
  // Where the layout itself is in doubt, no failure would count.
  if (guesswork_.inferrer().is_vague() || unexplained_.contains(guesswork_.all())) return;
  bool told = false;
  past_refusals_ = true;
  for (const auto& [stage, share] :
       {std::pair{Stage::kClosest, kStageShares[0]}, {Stage::kPlain, 1}, {Stage::kClosest, 1}}) {
    if (total_.interrupted || !in_doubt()) break;
    if (exhausted_.contains(claims_of(stage))) continue;
    if (!std::exchange(told, true))
      note("it fails an input that may be invalid, which Ctrl-C shows; looking for a surer one");
    hunt_in(stage, share, {}, hunt_once);
  }
  past_refusals_ = !is_refusal(total_.failures[0].value());
}

// Until the first failure.
void SampleHunt::take_turns(const HuntOnce& hunt_once) {
  const auto& shares = has_validator() ? kSharesWithValidator : kStageShares;
  const auto fails_in = [&](Stage stage, double share, const Budget& most) {
    hunt_in(stage, share, most, hunt_once);
    if (total_.failures[0] && !has_validator()) look_closer(stage, hunt_once);
    return total_.failures[0].has_value();
  };
  for (std::size_t i = 0; i < kStages.size(); ++i) {
    if (fails_in(kStages[i], shares[i], kFirstTurns[i])) return;
  }
  for (std::size_t i = 0; i < kStages.size(); ++i) {
    // Few of the widest inputs are valid, so they do not prevail where the others have run out.
    Budget most;
    if (kStages[i] == Stage::kWidest && !has_validator())
      most.runs = static_cast<std::uint64_t>(shares[i] * static_cast<double>(total_.runs));
    if (fails_in(kStages[i], shares[i], most)) return;
  }
  if (fails_in(has_validator() ? Stage::kWidest : Stage::kPlain, 1, {}) ||
      fails_in(Stage::kModest, 1, {})) {
    return;
  }
  // Whether there are no more inputs than these few must not hang on a small share.
  if (total_.runs < kFewestRealRuns) fails_in(Stage::kWidest, 1, kLaterFirstTurn);
}

Hunt SampleHunt::search(const Budget& budget, const HuntOnce& hunt_once) {
  budget_ = budget;
  start_ = Clock::now();
  total_.failures.resize(1);
  try {
    take_turns(hunt_once);
    if (total_.failures[0] && !has_validator()) hunt_past_doubt(hunt_once);
  } catch (const Interrupted&) {
    consume_interrupt();
    total_.interrupted = true;
  }
  total_.ran_all = budget.runs && total_.runs + total_.traced >= *budget.runs;
  total_.exhausted = exhausted_.contains(claims_of(Stage::kWidest));
  total_.is_guessed = !guesswork_.inferrer().is_corrected();
  total_.took = std::chrono::duration_cast<Duration>(Clock::now() - start_);
  return total_;
}

gen::Claims SampleHunt::kept_by(const Attempt& failure, const gen::Claims& known) const {
  gen::Claims kept = guesswork_.all();
  for (const gen::Regularity& broken : guesswork_.broken_by(failure.on.input.text(), known)) {
    kept.erase(broken.claim);
  }
  return kept;
}

Counterexample SampleHunt::shrink(Attempt failure, const gen::Claims& kept,
                                  Duration patience) const {
  const std::unique_ptr<const Reading> reading = guesswork_.reading(kept);
  // The text may be a file's own, without its last line end.
  const std::string text = failure.on.input.text();
  const std::optional<gen::Input> input =
      reading->arena.space().read(text.ends_with('\n') ? text : text + "\n");
  if (!input) return {failure};
  failure.on.input = gen::Input(input->tree(), text);
  // An input that is in doubt anyway is not worth the last few values.
  const bool thorough = has_validator() || std::ranges::includes(kept, claims_of(Stage::kModest));
  return minimize(
      reading->arena, program_, std::move(failure),
      {.patience = patience, .seed = seed_, .thorough = thorough, .counts = which_count()},
      workers_);
}

// Another failure that has more of the regularities, which are then in `kept`.
std::optional<Attempt> SampleHunt::tame(const Attempt& failure, gen::Claims& kept) const {
  std::vector<gen::Regularity> broken = guesswork_.broken_by(failure.on.input.text(), kept);
  if (broken.size() < 2 || failure.outcome.verdict == Verdict::kTLE) return std::nullopt;
  std::stable_partition(broken.begin(), broken.end(), std::mem_fn(&gen::Regularity::may_be_rule));
  broken.resize(std::min(broken.size(), kMostTamings));
  std::optional<Attempt> tamer;
  for (const gen::Regularity& regularity : broken) {
    gen::Claims more = kept;
    if (!more.insert(regularity.claim).second) continue;
    Hunt done = hunt(guesswork_.reading(more)->arena, {program_}, kLookForTamer, seed_, workers_,
                     which_count());
    if (done.interrupted) break;
    if (!done.failures[0]) continue;
    tamer = std::move(done.failures[0]);
    kept = kept_by(*tamer, more);
  }
  return tamer;
}

GuessedCounterexample SampleHunt::settle(Attempt failure, bool supplied, Duration patience) {
  if (has_validator()) return {shrink(std::move(failure), {}, patience)};
  gen::Claims kept = kept_by(failure, found_with_);
  GuessedCounterexample result{shrink(std::move(failure), kept, patience)};
  if (supplied) return result;
  kept = kept_by(result.found.attempt, kept);
  if (result.found.ending == Counterexample::Ending::kDone) {
    if (std::optional<Attempt> tamer = tame(result.found.attempt, kept)) {
      const std::uint64_t runs = result.found.runs;
      result.found = shrink(std::move(*tamer), kept, patience);
      result.found.runs += runs;
    }
  }
  Grounds grounds = grounds_of(result.found.attempt, kept);
  grounds.layout_doubt = doubt_layout(result.found.attempt, !grounds.broken.empty());
  result.caveat = caveat_for(grounds, guesswork_.inferrer());
  return result;
}

std::optional<std::string> SampleHunt::doubt_layout(const Attempt& failure, bool lacks_any) const {
  if (is_own_refusal(failure.outcome))
    return "The program stopped by a check of its own, as if the statement promised more";
  if (guesswork_.is_left_unanswered(failure))
    return "The program ends without an answer, as if the statement promised one";
  if (expects_infinity(failure))
    return "The answer looks like a stand-in for infinity, as if the statement promised more";
  if (guesswork_.has_unseen_sign(failure.on))
    return "The answer is negative, unlike all in the samples, as if the statement promised more";
  if (guesswork_.inferrer().is_vague())
    return "The samples do not show what decides the length of each line";
  auto unexplained = unexplained_.find(guesswork_.all());
  if (unexplained == unexplained_.end() && lacks_any) unexplained = unexplained_.find(found_with_);
  if (unexplained != unexplained_.end()) {
    return fmt::format("The solution fails on some inputs of this layout, such as \"{}\"",
                       printable_line(unexplained->second, 60));
  }
  if (!lacks_any && failure.outcome.verdict != Verdict::kTLE &&
      guesswork_.fails_too_often(program_)) {
    return "The programs agree on the samples but on few other inputs, as if the statement "
           "promised more";
  }
  return std::nullopt;
}

}  // namespace gauntlet::judge
