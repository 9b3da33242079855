#include "judge/hunt/hunt.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// If the problem's own programs turn down this many inputs and pass none, more will not help.
constexpr std::uint64_t kHopelessSkips = 1000;
// Most faults show within this, and never pay for a traced build.
constexpr std::uint64_t kRunsBeforeFollowing = 2000;
constexpr Duration kTimeBeforeFollowing = std::chrono::seconds(2);

// Where inputs were lost, a search is real if it ran kFewestRealRuns, ten for each time that the
// reference hung, and a tenth of those that were turned down, up to this many.
constexpr std::uint64_t kPlentyOfRuns = 300;

class Hunter {
 public:
  Hunter(const Arena& arena, const std::vector<Program>& programs, const Budget& budget,
         const FailureFilter& counts, Workers& workers)
      : arena_(arena),
        programs_(programs),
        counts_(counts),
        workers_(workers),
        most_runs_(budget.runs.value_or(UINT64_MAX)),
        deadline_(budget.time ? start_ + *budget.time : Clock::time_point::max()),
        standing_(programs.size()) {
    std::iota(standing_.begin(), standing_.end(), 0);
    hunt_.failures.resize(programs.size());
  }

  Hunt run(std::uint64_t seed, const Leads& leads) {
    Scout scout(arena_, leads, seed, workers_);
    try {
      while (!standing_.empty() && spent() < most_runs_ && Clock::now() < deadline_ &&
             !hopeless() && !hunt_.exhausted) {
        if (is_time_to_follow()) scout.start_following();
        std::vector<Case> cases = scout.next(standing_, deadline_, hunt_.skips);
        cases.resize(
            std::min<std::uint64_t>(cases.size(), most_runs_ - std::min(most_runs_, spent())));
        hunt_.traced = scout.traced();
        try_cases(cases);
        hunt_.exhausted = scout.exhausted();
        show_progress();
      }
    } catch (const Interrupted&) {
      consume_interrupt();
      hunt_.interrupted = true;
    }
    hunt_.took = elapsed();
    hunt_.ran_all = spent() >= most_runs_;
    for (std::size_t i = 0; i < programs_.size(); ++i) hunt_.followed.push_back(scout.followed(i));
    return std::move(hunt_);
  }

 private:
  Duration elapsed() const { return std::chrono::duration_cast<Duration>(Clock::now() - start_); }

  std::uint64_t spent() const { return hunt_.runs + hunt_.traced + overlooked_; }

  // A hunt that counts only runs does not look at the clock, so that it repeats.
  bool is_time_to_follow() const {
    return hunt_.runs >= kRunsBeforeFollowing ||
           (deadline_ != Clock::time_point::max() && elapsed() >= kTimeBeforeFollowing);
  }

  bool hopeless() const {
    const Skips& skips = hunt_.skips;
    return hunt_.runs == 0 &&
           skips.refused.count + skips.unsolved.count + skips.unjudged.count > kHopelessSkips;
  }

  void try_cases(const std::vector<Case>& cases) {
    const std::size_t width = standing_.size();
    std::vector<Attempt> attempts(cases.size() * width);
    // One program after another, as a sandbox takes time to change programs. Runs start in order,
    // so every case before a program's first failure still gets its turn.
    const std::size_t height = cases.size();
    std::vector<std::atomic<std::size_t>> failed_at(width);
    for (auto& at : failed_at) at = attempts.size();
    workers_.for_each(attempts.size(), [&](std::size_t i, Worker& worker) {
      if (i > failed_at[i / height] || Clock::now() > deadline_) return;
      attempts[i] = arena_.run(worker, programs_[standing_[i / height]], cases[i % height]);
      if (attempts[i].failed() && counts_ && !counts_(attempts[i])) {
        attempts[i] = {};
        ++overlooked_;
      }
      if (attempts[i].failed()) failed_at[i / height] = i;
      if (!attempts[i].failed()) attempts[i].evidence = {};
    });

    for (std::size_t row = 0; row < height; ++row) {
      bool judged = false;
      for (std::size_t i = 0; i < width; ++i) {
        if (record(standing_[i], std::move(attempts[i * height + row]))) judged = true;
      }
      if (!judged) continue;
      ++hunt_.runs;
      hunt_.largest = std::max(hunt_.largest, Bytes{cases[row].input.text().size()});
    }
    std::erase_if(standing_, [&](std::size_t program) { return hunt_.failures[program]; });
  }

  // Whether the attempt counts as a run.
  bool record(std::size_t program, Attempt attempt) {
    if (hunt_.failures[program] || attempt.outcome.verdict == Verdict::kSkip) return false;
    if (attempt.outcome.verdict == Verdict::kJE) {
      hunt_.skips.unjudged.add(attempt.on.input.text(), attempt.outcome.message);
      return false;
    }
    if (!attempt.failed()) return true;
    attempt = confirmed(arena_, programs_[program], std::move(attempt), workers_.first());
    if (attempt.failed()) {
      hunt_.failures[program] = std::move(attempt);
    } else {
      ++hunt_.transient_timeouts;
    }
    return true;
  }

  void show_progress() {
    std::string status = fmt::format("{}, {:.0f} runs/s", counted(spent(), "input"),
                                     spent() / to_seconds(elapsed()));
    if (programs_.size() > 1) status += ", " + counted(standing_.size(), "program") + " left";
    progress_.show(status);
  }

  const Arena& arena_;
  const std::vector<Program>& programs_;
  const FailureFilter& counts_;
  Workers& workers_;
  const std::uint64_t most_runs_;
  const Clock::time_point start_ = Clock::now();
  const Clock::time_point deadline_;
  std::vector<std::size_t> standing_;          // the programs that have not failed
  std::atomic<std::uint64_t> overlooked_ = 0;  // failures that did not count
  Progress progress_{"hunting", 0};
  Hunt hunt_;
};

}  // namespace

Hunt hunt(const Arena& arena, const std::vector<Program>& programs, const Budget& budget,
          std::uint64_t seed, Workers& workers, const FailureFilter& counts, const Leads& leads) {
  return Hunter(arena, programs, budget, counts, workers).run(seed, leads);
}

std::optional<std::string> why_inconclusive(const Hunt& hunt) {
  const auto& [refused, too_slow, unsolved, unjudged] = hunt.skips;
  const auto such_as = [](const Skipped& skipped) {
    return fmt::format("{}, such as \"{}\"", counted(skipped.count, "input"),
                       printable_line(skipped.smallest, 60));
  };
  if (unjudged.count > 0) {
    return fmt::format("the checker failed on {}; mend the checker", such_as(unjudged));
  }
  // What a validator refuses is no input, so it is no loss once all the others have been tried.
  const std::uint64_t turned_down = unsolved.count + (hunt.exhausted ? 0 : refused.count);
  const std::uint64_t needed =
      turned_down + too_slow.count == 0 || hunt.ran_all
          ? 1
          : std::max({hunt.exhausted && too_slow.count == 0 ? turned_down : kFewestRealRuns,
                      10 * too_slow.count, turned_down / 10});
  if (hunt.runs >= std::min(needed, kPlentyOfRuns)) {
    if (!hunt.is_guessed || !hunt.exhausted || hunt.runs >= kFewestRealRuns) return std::nullopt;
    return fmt::format(
        "the samples suggest so few inputs that only {} could be tried; give the statement's "
        "bounds with --with",
        hunt.runs);
  }

  const std::string tried =
      hunt.runs == 0 ? "no input could be tried"
                     : fmt::format("only {} could be tried", counted(hunt.runs, "input"));
  constexpr std::string_view kIfInvalid =
      "If that input is not valid, say so in the problem's 'input' (`gen init FILE --from SAMPLE` "
      "drafts one)";
  if (too_slow.count > 0 && 10 * too_slow.count >= turned_down / 10) {
    return fmt::format(
        "{}, as the solution did not finish {}. {}; if it is, use a faster solution, "
        "or give it longer with --time and --for",
        tried, such_as(too_slow), kIfInvalid);
  }
  if (unsolved.count > refused.count) {
    return fmt::format("{}, as the solution failed on {}. {}; if it is, mend the solution", tried,
                       such_as(unsolved), kIfInvalid);
  }
  if (refused.count > 0) {
    return fmt::format(
        "{}, as a validator refused {}. Add the rule that it breaks to the "
        "problem's 'input'",
        tried, such_as(refused));
  }
  return tried + (hunt.interrupted ? " before Ctrl-C" : " in that time; raise --for");
}

Attempt confirmed(const Arena& arena, const Program& program, Attempt attempt, Worker& worker) {
  if (attempt.outcome.verdict != Verdict::kTLE) return attempt;
  if (arena.run(worker, program, attempt.on, kClearTimeout).outcome.verdict == Verdict::kTLE) {
    return attempt;
  }
  // It lies near the limit or below, so it counts only if it times out twice more.
  for (int i = 0; i < 2 && attempt.outcome.verdict == Verdict::kTLE; ++i) {
    attempt = arena.run(worker, program, attempt.on);
  }
  return attempt;
}

}  // namespace gauntlet::judge
