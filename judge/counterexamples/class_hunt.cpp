// Every find is at once tried on the whole class, at one run for each program. So only the first
// student with a mistake costs a hunt, and only the first of those who fail the suite alike costs a
// shrink. Those who fail most go first: their finds are the smallest and fit the most others.

#include "judge/counterexamples/class_hunt.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "judge/counterexamples/hidden_tests.h"
#include "judge/grade/diagnose.h"
#include "judge/hunt/minimize.h"
#include "judge/report/mistakes.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// Of an input that is shown, and of what is shown of an output.
constexpr std::size_t kMostShownLines = 40;
constexpr std::size_t kMostShownBytes = 2000;

constexpr Budget kOneHunt{3000, seconds(5)};
constexpr Duration kShrinkStage = seconds(5);
constexpr int kMostFruitlessHunts = 2;  // for one mistake
// The accepted programs are hunted together, and share these runs.
constexpr std::uint64_t kRunsForAccepted = 5000;
constexpr std::uint64_t kLeastInputsForAccepted = 50;
constexpr std::uint64_t kMostInputsForAccepted = 1000;
constexpr Duration kTimeForEachAccepted = milliseconds(100);

bool is_small(std::string_view text) {
  return text.size() <= kMostShownBytes &&
         static_cast<std::size_t>(std::ranges::count(text, '\n')) <= kMostShownLines;
}

std::string shown_part(const std::string& text) {
  if (is_small(text)) return text;
  std::vector<std::string> lines = split_lines(text.substr(0, kMostShownBytes));
  lines.resize(std::min(lines.size(), kMostShownLines));
  return join(lines, "\n") + " ...\n";
}

// One program, however many handed it in.
struct Quarry {
  Program program;
  Verdict verdict = Verdict::kSkip;  // on the suite
  std::vector<std::size_t> rows;     // places in Results::submissions
  std::size_t mistake = 0;           // equal for those that fail the suite alike
  std::size_t passed = 0;
  std::optional<Attempt> failure;  // the smallest so far that may be shown
  bool repeats = true;
};

std::vector<Quarry> quarries_of(const GradeJob& job, const Results& results, Host& host) {
  std::vector<Build> builds(job.submissions.size());
  const auto was_run = [&](std::size_t i) {
    const SubmissionResult& row = results.submissions[i];
    return row.message.empty() && row.doubt.empty() && row.verdict != Verdict::kJE;
  };
  host.workers.for_each(builds.size(), [&](std::size_t i, Worker& worker) {
    if (!was_run(i)) return;
    builds[i] = build_submission(*job.problem, job.submissions[i].source, host.toolchains, worker);
  });
  std::map<std::size_t, std::size_t> first_alike;
  for (const Sharers& sharers : common_mistakes(results)) {
    for (const std::size_t i : sharers) first_alike[i] = sharers.front();
  }
  std::vector<Quarry> quarries;
  std::map<Digest, std::size_t> place_of;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    if (!was_run(i) || builds[i].status != Build::Status::kReady) continue;
    const SubmissionResult& row = results.submissions[i];
    const auto [place, is_new] = place_of.emplace(builds[i].program.key, quarries.size());
    if (is_new) {
      quarries.push_back({.program = std::move(builds[i].program),
                          .verdict = row.verdict,
                          .mistake = first_alike.emplace(i, i).first->second,
                          .passed = summarize(row).passed});
    }
    quarries[place->second].rows.push_back(i);
  }
  std::ranges::stable_sort(quarries, {}, &Quarry::passed);
  return quarries;
}

class ClassHunt {
 public:
  ClassHunt(const GradeJob& job, Results& results, Host& host)
      : problem_(without_hidden_tests(*job.problem)),
        hidden_(read_hidden_tests(*job.problem, *job.suite)),
        arena_(problem_, host),
        workers_(host.workers),
        seed_(gen::derive_seed(job.suite->seed, "counterexamples", 0)),
        submissions_(job.submissions),
        results_(results),
        quarries_(quarries_of(job, results, host)) {}

  bool run() {
    try {
      hunt_rejected();
      if (hunt_accepted()) hunt_accepted();
    } catch (const Interrupted&) {
      consume_interrupt();
      interrupted_ = true;
    }
    for (const Quarry& quarry : quarries_) {
      for (const std::size_t i : quarry.rows) {
        SubmissionResult& row = results_.submissions[i];
        row.hunted = quarry.failure || !interrupted_;
        if (!quarry.failure) continue;
        Attempt own = *quarry.failure;
        use_own_file_name(problem_, submissions_[i], own.outcome);
        row.counterexample = described(own, quarry.repeats);
      }
    }
    return !interrupted_;
  }

 private:
  void hunt_rejected() {
    std::map<std::size_t, int> fruitless;
    std::set<std::size_t> shrunk;
    for (Quarry& quarry : quarries_) {
      if (quarry.verdict == Verdict::kAC) continue;
      if (!quarry.failure) {
        if (fruitless[quarry.mistake] == kMostFruitlessHunts) continue;
        std::optional<Attempt> found = look({quarry.program}, kOneHunt).failures[0];
        if (found) shrink(quarry, std::move(*found));
        if (!quarry.failure) ++fruitless[quarry.mistake];
      } else if (!shrunk.contains(quarry.mistake) &&
                 quarry.failure->outcome.verdict != Verdict::kTLE) {
        shrink(quarry, *quarry.failure);
      }
      if (quarry.failure) shrunk.insert(quarry.mistake);
    }
  }

  // Returns whether endless loops took the time that was meant for the others.
  bool hunt_accepted() {
    std::vector<Quarry*> standing;
    std::vector<Program> programs;
    for (Quarry& quarry : quarries_) {
      if (quarry.verdict != Verdict::kAC || quarry.failure) continue;
      standing.push_back(&quarry);
      programs.push_back(quarry.program);
    }
    if (programs.empty()) return false;
    const Budget budget{std::clamp<std::uint64_t>(kRunsForAccepted / programs.size(),
                                                  kLeastInputsForAccepted, kMostInputsForAccepted),
                        *kOneHunt.time + kTimeForEachAccepted * programs.size()};
    Hunt done = look(programs, budget);
    // First of all, so that none is run again on a find that is no smaller than its own.
    for (std::size_t i = 0; i < standing.size(); ++i) {
      const std::optional<Attempt>& own = done.failures[i];
      if (own && is_small(own->on.input.text())) keep(*standing[i], *own, true);
    }
    bool timed_out = false;
    for (std::size_t i = 0; i < standing.size(); ++i) {
      std::optional<Attempt>& own = done.failures[i];
      if (!own) continue;
      timed_out = timed_out || own->outcome.verdict == Verdict::kTLE;
      const std::optional<Attempt>& best = standing[i]->failure;
      if (!best || !shared_.contains(best->on.input.text())) shrink(*standing[i], std::move(*own));
    }
    return timed_out && done.runs < budget.runs;
  }

  // A large input is only a way to a small one, and one that takes too long is none.
  FailureFilter usable() const {
    return [this](const Attempt& attempt) {
      const std::string& input = attempt.on.input.text();
      return is_small(input) ? !hidden_.given_away_by(input)
                             : attempt.outcome.verdict != Verdict::kTLE;
    };
  }

  Hunt look(const std::vector<Program>& programs, const Budget& budget) {
    Hunt done = hunt(arena_, programs, budget, seed_++, workers_, usable());
    if (done.interrupted) throw Interrupted();
    warn_once("solution", done.skips.unsolved);
    warn_once("checker", done.skips.unjudged);
    return done;
  }

  void warn_once(const std::string& role, const Skipped& skipped) {
    if (skipped.count == 0 || !warned_of_.insert(role).second) return;
    results_.warnings.push_back(fmt::format(
        "--counterexamples passed over inputs of {} on which the {} fails, such as \"{}\": {}",
        problem_.name, role, printable_line(skipped.smallest, 60), trim(skipped.reason)));
  }

  void shrink(Quarry& quarry, Attempt failure) {
    Counterexample found = minimize(arena_, quarry.program, std::move(failure),
                                    {.patience = arena_.usual_patience(),
                                     .thorough = false,
                                     .longest_stage = kShrinkStage,
                                     .counts = usable()},
                                    workers_);
    const Case find = found.attempt.on;
    const bool may_show = is_small(find.input.text());
    if (may_show) keep(quarry, std::move(found.attempt), found.repeats);
    if (found.ending == Counterexample::Ending::kInterrupted) throw Interrupted();
    if (may_show && shared_.insert(find.input.text()).second) share(find);
  }

  // Tries a find on every program that has no failure as small.
  void share(const Case& find) {
    const gen::InputSize size = find.input.size();
    std::vector<Attempt> attempts(quarries_.size());
    workers_.for_each(quarries_.size(), [&](std::size_t i, Worker& worker) {
      const std::optional<Attempt>& known = quarries_[i].failure;
      if (known && known->on.input.size() <= size) return;
      attempts[i] = arena_.run(worker, quarries_[i].program, find);
      trim_output(attempts[i]);
    });
    for (std::size_t i = 0; i < quarries_.size(); ++i) {
      Quarry& quarry = quarries_[i];
      // One that timed out on the suite need not do so twice more.
      if (quarry.verdict != Verdict::kTLE) {
        attempts[i] = confirmed(arena_, quarry.program, std::move(attempts[i]), workers_.first());
      }
      if (attempts[i].failed()) keep(quarry, std::move(attempts[i]), true);
    }
  }

  static void trim_output(Attempt& attempt) {
    attempt.evidence.output = attempt.evidence.output.substr(0, kMostShownBytes + 1);
    attempt.evidence.output.shrink_to_fit();
  }

  static void keep(Quarry& quarry, Attempt attempt, bool repeats) {
    trim_output(attempt);
    quarry.failure = std::move(attempt);
    quarry.repeats = repeats;
  }

  FailingInput described(const Attempt& attempt, bool repeats) const {
    const Evidence& seen = attempt.evidence;
    const std::string& output = seen.transcript.empty() ? seen.output : seen.transcript;
    FailingInput found{.verdict = attempt.outcome.verdict,
                       .message = attempt.outcome.message,
                       .input = attempt.on.input.text(),
                       .output = shown_part(output)};
    if (arena_.reference() != nullptr) found.expected = shown_part(attempt.on.answer);
    if (found.verdict != Verdict::kWA || !is_small(output) || !is_small(attempt.on.answer)) {
      found.detail = attempt.outcome.detail;
    }
    if (!repeats) found.message += "; it fails this input only at times";
    return found;
  }

  const Problem problem_;
  const HiddenTests hidden_;
  const Arena arena_;
  Workers& workers_;
  std::uint64_t seed_;
  const std::vector<Submission>& submissions_;
  Results& results_;
  std::vector<Quarry> quarries_;
  std::set<std::string> shared_;
  std::set<std::string> warned_of_;
  bool interrupted_ = false;
};

}  // namespace

bool hunt_class(const GradeJob& job, Results& results, Host& host) {
  return ClassHunt(job, results, host).run();
}

}  // namespace gauntlet::judge
