#include "judge/sweep/trial.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"
#include "judge/score/expectations.h"
#include "judge/sweep/evidence.h"

namespace gauntlet::judge::sweeps {
namespace {

// A test that takes more than this share of the limit may well exceed it on a busy machine.
constexpr double kNearLimit = 1.0 / 3;

bool has_verdict(const SubmissionResult& row, Verdict verdict) {
  return std::ranges::find(row.tests, verdict, &Outcome::verdict) != row.tests.end();
}

bool is_near_limit(const SubmissionResult& row) {
  return std::ranges::any_of(row.tests, [&](const Outcome& test) {
    return test.verdict != Verdict::kTLE && test.cpu > scaled(row.limits.time, kNearLimit);
  });
}

// Such verdicts may differ between the runs of a program that always does the same.
bool hangs_on_time(Verdict verdict) {
  return verdict == Verdict::kTLE || verdict == Verdict::kSkip;
}

}  // namespace

Trial::Trial(const SweepCell& own_cell, const Problem& own_problem, const Suite& own_suite,
             CellResult& result, const Timing& timing)
    : cell(own_cell), problem(own_problem), suite(own_suite), result_(result) {
  const CellRecord before = timing.slowdown ? result.before.value_or(CellRecord{}) : CellRecord{};
  const bool one_group =
      suite.tests.empty() || suite.tests.front().group == suite.tests.back().group;
  for (const Test& test : suite.tests) {
    if (stopwatches_.contains(test.group)) continue;
    const std::string group = printable(problem.groups[test.group].name);
    std::optional<Duration> alarm = before.cpu_of(group);
    if (alarm) alarm = slowdown_threshold(*alarm, timing.slowdown.value_or(1));
    const bool is_known = one_group ? before.cpu.has_value() : before.group_cpu.contains(group);
    stopwatches_.emplace(test.group,
                         Stopwatch(alarm, cell.point || (timing.for_baseline && !is_known)));
  }
}

bool Trial::stops_early(bool fail_fast) const {
  const bool needs_all_tests =
      cell.expectation && !cell.expectation->must_pass() &&
      (!cell.expectation->requirements.empty() || cell.expectation->partial_score);
  return cell.stops_early || (fail_fast && !needs_all_tests);
}

void Trial::add_repeat(SubmissionResult row) {
  for (std::size_t test = 0; test < row.tests.size(); ++test) {
    stopwatches_.at(suite.tests[test].group).add(test, row.tests[test].cpu, row.tests[test].cached);
    if (has_row_) note_variation(test, row.tests[test].verdict);
  }
  if (has_row_ && result_.varies.empty()) {
    const bool timed_out = has_verdict(row, Verdict::kTLE) || has_verdict(row_, Verdict::kTLE);
    if (row.verdict != row_.verdict) {
      result_.varies = fmt::format("gets {} in one run and {} in another", to_string(row_.verdict),
                                   to_string(row.verdict));
    } else if (!timed_out && score_changed({.score = row_.score}, {.score = row.score}, true)) {
      result_.varies = fmt::format("scores {} in one run and {} in another", score_text(row_.score),
                                   score_text(row.score));
    }
  }
  if (!has_row_ || row.verdict == Verdict::kJE ||
      (row_.verdict == Verdict::kAC && row.verdict != Verdict::kAC)) {
    row_ = std::move(row);
  }
  has_row_ = true;
}

void Trial::add_run(std::size_t test, const Outcome& outcome) {
  Stopwatch& own = stopwatches_.at(suite.tests[test].group);
  own.add(test, outcome.cpu, false);
  // One slowdown is proof enough, and each takes many runs.
  for (auto& [group, other] : stopwatches_) {
    if (&other != &own && own.rings()) other.disarm();
  }
  note_variation(test, outcome.verdict);
}

void Trial::note_variation(std::size_t test, Verdict verdict) {
  const Verdict first = row_.tests[test].verdict;
  if (verdict == first || hangs_on_time(verdict) || hangs_on_time(first)) return;
  if (!result_.varies.empty()) return;
  result_.varies = fmt::format("gets {} in one run and {} in another, on {}", to_string(first),
                               to_string(verdict), suite.tests[test].name);
}

void Trial::skip() { row_.verdict = Verdict::kSkip; }

bool Trial::was_run() const { return summarize(row_).run > 0; }

bool Trial::is_timed() const {
  if (cell.expectation && cell.expectation->must_pass() && row_.verdict != Verdict::kAC)
    return false;
  return result_.varies.empty() && (row_.verdict == Verdict::kAC || row_.verdict == Verdict::kWA) &&
         std::ranges::none_of(row_.tests, hangs_on_time, &Outcome::verdict);
}

std::optional<Stopwatch::Run> Trial::next_run() const {
  if (!is_timed()) return std::nullopt;
  for (const auto& [group, stopwatch] : stopwatches_) {
    if (const auto run = stopwatch.next()) return run;
  }
  return std::nullopt;
}

void Trial::record_costs() {
  CellRecord& now = result_.now;
  now.memory = result_.memory;
  bool rang = false;
  for (const auto& [group, stopwatch] : stopwatches_) {
    const Stopwatch::Time slowest = stopwatch.slowest().value_or(Stopwatch::Time{});
    const std::string name = printable(problem.groups[group].name);
    if (stopwatches_.size() > 1) now.group_cpu[name] = slowest.cpu;
    if (!rang && (stopwatch.rings() || slowest.cpu > now.cpu)) {
      rang = stopwatch.rings();
      result_.slowest_test = suite.tests[slowest.test].name;
      result_.slowest_group = name;
    }
    now.cpu = std::max(now.cpu.value_or(Duration()), slowest.cpu);
  }
}

void Trial::finish(Results& run) {
  CellRecord& now = result_.now;
  now.verdict = row_.verdict;
  // Whether a run that stops early has skipped tests depends on where it first fails.
  const bool cut_short = was_run() && row_.verdict != Verdict::kAC &&
                         (cell.stops_early || has_verdict(row_, Verdict::kSkip));
  if (!cut_short) {
    now.score = row_.score;
    now.timeouts = has_verdict(row_, Verdict::kTLE);
    now.near_limit = row_.verdict != Verdict::kAC && is_near_limit(row_);
    now.tests = test_marks(row_);
  }
  result_.memory = kibibytes(summarize(row_).largest.count >> 10);
  if (is_timed()) record_costs();
  result_.message = printable(headline(run, row_));
  result_.detail = evidence_of(row_);
  if (const auto& before = result_.before; before && score_changed(*before, now, true)) {
    result_.changes = changed_tests(*before, run, row_);
  }
  if (cell.expectation && row_.verdict != Verdict::kSkip) {
    // It is to quote the compiler's error, which seldom comes first.
    std::string message = row_.message.empty() ? "" : std::exchange(row_.message, result_.message);
    result_.unexpected = unmet_expectation(problem, *cell.expectation, run, row_).value_or("");
    row_.message = std::move(message);
  }
  run.submissions.push_back(std::move(row_));
}

}  // namespace gauntlet::judge::sweeps
