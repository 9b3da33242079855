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
#include "judge/grade/timing.h"

namespace gauntlet::judge {
namespace {

constexpr double kExtraTime = 1.2;
// What all the diffs and stderr excerpts of one grading may hold, and the least for each.
constexpr std::size_t kDetailBudget = 48 << 20;
constexpr std::size_t kLeastDetail = 400;

struct Track {
  explicit Track(const Series& own)
      : series(own),
        standings(own.results->size(), RunStanding::kPending),
        first_failure(standings.size()) {}

  const Series& series;
  std::vector<RunStanding> standings;
  std::atomic<std::size_t> first_failure;  // so far; with --fail-fast, later tests need not run
  std::set<RunStanding> confirmed;         // kinds of timeout that it showed alone too

  TestResult& result(std::size_t test) const { return (*series.results)[test]; }

  void note_failure(std::size_t test) {
    std::size_t first = first_failure;
    while (test < first && !first_failure.compare_exchange_weak(first, test)) continue;
  }

  void find_first_failure() {
    std::size_t test = 0;
    while (test < standings.size() &&
           (standings[test] == RunStanding::kPending || result(test).verdict == Verdict::kAC)) {
      ++test;
    }
    first_failure = test;
  }
};

TimedRun run_of(const Series& series, std::size_t test) {
  return {*series.examiner, series.program, series.suite->tests[test], series.limits};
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
           found->second.settled ? RunStanding::kSettled : RunStanding::kStopped);
      track.result(test).cached = true;
    }
  }

  void keep(Track& track, std::size_t test, const Outcome& outcome, RunStanding standing) const {
    TestResult& result = track.result(test);
    result = {outcome};
    if (result.detail.size() > most_detail_) {
      result.detail = std::string(outcome.detail, 0, most_detail_) + "...\n";
    }
    track.standings[test] = standing;
    if (outcome.verdict != Verdict::kAC) track.note_failure(test);
  }

  void record(Track& track, std::size_t test, const Outcome& outcome, RunStanding standing) {
    if (is_lasting(outcome) &&
        (standing == RunStanding::kSettled || standing == RunStanding::kStopped)) {
      store_.save(track.series.key, (*track.series.test_keys)[test],
                  {outcome, standing == RunStanding::kSettled});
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
        runs_where([](RunStanding now) { return now == RunStanding::kPending; });
    Progress progress("judging", runs.size());
    host_.workers.for_each(runs.size(), [&](std::size_t index, Worker& worker) {
      const auto [track, test] = runs[index];
      if (is_needed(*track, test)) {
        const Limits& limits = track->series.limits;
        const Outcome outcome =
            run_of(track->series, test).beside_others(worker, scaled(limits.time, kExtraTime));
        record(*track, test, outcome, standing_of(outcome, limits));
      }
      progress.advance();
    });
  }

  // Returns whether there was anything to settle.
  bool settle_alone() {
    const std::vector<Run> runs = runs_where([](RunStanding now) {
      return now != RunStanding::kPending && now != RunStanding::kSettled;
    });
    Progress progress("repeating timeouts alone", runs.size());
    for (const auto [track, test] : runs) {
      throw_if_interrupted();
      if (is_needed(*track, test)) settle(*track, test);
      progress.advance();
    }
    return !runs.empty();
  }

  void settle(Track& track, std::size_t test) {
    const RunStanding standing = track.standings[test];
    const Series& series = track.series;
    const bool maybe_starved = may_have_starved(track.result(test), series.limits);
    if (standing != RunStanding::kNear && !maybe_starved && track.confirmed.contains(standing)) {
      const TestResult stands = track.result(test);
      record(track, test, stands, RunStanding::kSettled);
      track.result(test).cached = stands.cached;
      return;
    }
    const Outcome outcome = run_of(series, test).alone(host_.workers.first(), standing);
    if (standing_of(outcome, series.limits) == standing) track.confirmed.insert(standing);
    record(track, test, outcome, RunStanding::kSettled);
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
