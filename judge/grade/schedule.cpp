// Fair timing. Other work on the machine can only slow a run down, so a run that fits its limit
// counts at once, and only timeouts are in doubt. Runs side by side get a fifth more time than the
// limit, which sorts the timeouts into three kinds. They are settled afterwards, with nothing else
// of ours running and under the true limit:
//
//   near     It ended within the extra time. It is repeated, twice if need be.
//   stopped  It used up the extra time too. These are repeated in suite order until one times out
//            alone as well; the program is then known to be slow, and the rest stand.
//   idle     It ran out of wall time only. These are repeated in the same way, and all those
//            that had used a tenth of their CPU time, which may only have been starved.
#include "judge/grade/schedule.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <set>

#include "core/base/terminal.h"
#include "core/host/host.h"
#include "judge/grade/result_store.h"

namespace gauntlet::judge {
namespace {

constexpr double kExtraTime = 1.2;
constexpr int kNearRepeats = 2;
// What all the diffs and stderr excerpts of one grading may hold, and the least for each.
constexpr std::size_t kDetailBudget = 48 << 20;
constexpr std::size_t kLeastDetail = 400;

enum class Standing : char { kPending, kNear, kStopped, kIdle, kSettled };

struct Track {
  explicit Track(const Series& own)
      : series(own),
        standings(own.results->size(), Standing::kPending),
        first_failure(standings.size()) {}

  const Series& series;
  std::vector<Standing> standings;
  std::atomic<std::size_t> first_failure;  // so far; with --fail-fast, later tests need not run
  std::set<Standing> confirmed;            // kinds of timeout that it showed alone too

  TestResult& result(std::size_t test) const { return (*series.results)[test]; }

  void note_failure(std::size_t test) {
    std::size_t first = first_failure;
    while (test < first && !first_failure.compare_exchange_weak(first, test)) continue;
  }

  void find_first_failure() {
    std::size_t test = 0;
    while (test < standings.size() &&
           (standings[test] == Standing::kPending || result(test).verdict == Verdict::kAC)) {
      ++test;
    }
    first_failure = test;
  }
};

Standing standing_of(const Outcome& outcome, const Limits& limits) {
  if (outcome.verdict == Verdict::kTLE) {
    return outcome.wall_clock_only && outcome.cpu <= limits.time ? Standing::kIdle
                                                                 : Standing::kStopped;
  }
  const bool over = outcome.cpu > limits.time || outcome.wall > limits.wall();
  return over && outcome.verdict != Verdict::kJE ? Standing::kNear : Standing::kSettled;
}

// A failure of the sandbox gets one more try, and then costs this test alone.
Outcome examine(Worker& worker, const Series& series, std::size_t test, const Limits& limits) {
  for (int tries = 1;; ++tries) {
    try {
      return series.examiner->examine(worker, series.program, series.suite->tests[test], limits);
    } catch (const ToolError& error) {
      if (tries == 2) return {.verdict = Verdict::kJE, .message = error.what()};
    }
  }
}

class Scheduler {
 public:
  Scheduler(const std::vector<Series>& all, const GradeOptions& options, Host& host)
      : options_(options), host_(host), store_(host.cache) {
    std::size_t runs = 1;
    for (const Series& series : all) runs += series.results->size();
    most_detail_ = std::max(kLeastDetail, kDetailBudget / runs);
    for (const Series& series : all) load(tracks_.emplace_back(series));
  }

  void run() {
    do {
      run_side_by_side();
    } while (settle_alone() && options_.fail_fast);
    if (!options_.fail_fast) return;
    for (Track& track : tracks_) {
      track.find_first_failure();
      for (std::size_t test = track.first_failure + 1; test < track.standings.size(); ++test) {
        track.result(test) = {};
      }
    }
  }

 private:
  struct Run {
    Track* track;
    std::size_t test;
  };

  void load(Track& track) {
    const auto stored = store_.load(track.series.key, *track.series.test_keys);
    for (std::size_t test = 0; test < track.standings.size(); ++test) {
      const auto found = stored.find((*track.series.test_keys)[test]);
      if (found == stored.end()) continue;
      keep(track, test, found->second.outcome,
           found->second.settled ? Standing::kSettled : Standing::kStopped);
      track.result(test).cached = true;
    }
  }

  void keep(Track& track, std::size_t test, const Outcome& outcome, Standing standing) const {
    TestResult& result = track.result(test);
    result = {outcome};
    if (result.detail.size() > most_detail_) {
      result.detail = std::string(outcome.detail, 0, most_detail_) + "...\n";
    }
    track.standings[test] = standing;
    if (outcome.verdict != Verdict::kAC) track.note_failure(test);
  }

  void record(Track& track, std::size_t test, const Outcome& outcome, Standing standing) {
    const bool lasting = outcome.verdict != Verdict::kJE && !outcome.wall_clock_only;
    if (lasting && (standing == Standing::kSettled || standing == Standing::kStopped)) {
      store_.save(track.series.key, (*track.series.test_keys)[test],
                  {outcome, standing == Standing::kSettled});
    }
    keep(track, test, outcome, standing);
  }

  bool is_needed(const Track& track, std::size_t test) const {
    return !options_.fail_fast || test <= track.first_failure;
  }

  template <typename Wanted>
  std::vector<Run> runs_where(const Wanted& wanted) {
    std::vector<Run> runs;
    for (Track& track : tracks_) {
      for (std::size_t test = 0; test < track.standings.size() && is_needed(track, test); ++test) {
        if (wanted(track.standings[test])) runs.push_back({&track, test});
      }
    }
    return runs;
  }

  void run_side_by_side() {
    const std::vector<Run> runs =
        runs_where([](Standing now) { return now == Standing::kPending; });
    Progress progress("judging", runs.size());
    host_.workers.for_each(runs.size(), [&](std::size_t index, Worker& worker) {
      const auto [track, test] = runs[index];
      if (is_needed(*track, test)) {
        const Limits& limits = track->series.limits;
        Limits generous = limits;
        generous.time = scaled(limits.time, kExtraTime);
        Outcome outcome = examine(worker, track->series, test, generous);
        const Standing standing = standing_of(outcome, limits);
        if (outcome.verdict == Verdict::kTLE) {
          outcome.wall_clock_only = standing == Standing::kIdle;
          RunResult ending{.ending = outcome.wall_clock_only ? Ending::kWallTime : Ending::kCpuTime,
                           .cpu = outcome.cpu,
                           .wall = outcome.wall};
          outcome.message = describe_ending(ending, limits);
        }
        record(*track, test, outcome, standing);
      }
      progress.advance();
    });
  }

  // Returns whether there was anything to settle.
  bool settle_alone() {
    const std::vector<Run> runs = runs_where(
        [](Standing now) { return now != Standing::kPending && now != Standing::kSettled; });
    Progress progress("repeating timeouts alone", runs.size());
    for (const auto [track, test] : runs) {
      throw_if_interrupted();
      if (is_needed(*track, test)) settle(*track, test);
      progress.advance();
    }
    return !runs.empty();
  }

  void settle(Track& track, std::size_t test) {
    const Standing standing = track.standings[test];
    const Series& series = track.series;
    const bool maybe_starved =
        standing == Standing::kIdle && track.result(test).cpu > series.limits.time / 10;
    if (standing != Standing::kNear && !maybe_starved && track.confirmed.contains(standing)) {
      const TestResult stands = track.result(test);
      record(track, test, stands, Standing::kSettled);
      track.result(test).cached = stands.cached;
      return;
    }
    Outcome outcome;
    int repeats = standing == Standing::kNear ? kNearRepeats : 1;
    do {
      outcome = examine(host_.workers.first(), series, test, series.limits);
    } while (outcome.verdict == Verdict::kTLE && --repeats > 0);
    if (standing_of(outcome, series.limits) == standing) track.confirmed.insert(standing);
    record(track, test, outcome, Standing::kSettled);
    track.find_first_failure();
  }

  const GradeOptions& options_;
  Host& host_;
  ResultStore store_;
  std::deque<Track> tracks_;
  std::size_t most_detail_ = 0;
};

}  // namespace

void run_series(const std::vector<Series>& all, const GradeOptions& options, Host& host) {
  if (!all.empty()) Scheduler(all, options, host).run();
}

}  // namespace gauntlet::judge
