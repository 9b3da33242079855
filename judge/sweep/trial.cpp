#include "judge/sweep/trial.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"
#include "judge/score/expectations.h"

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
             CellResult& result, std::optional<Duration> alarm)
    : cell(own_cell),
      problem(own_problem),
      suite(own_suite),
      result_(result),
      stopwatch_(suite.tests.size(), alarm) {}

bool Trial::stops_early(bool fail_fast) const {
  const bool needs_all_tests =
      cell.expectation && !cell.expectation->must_pass() &&
      (!cell.expectation->requirements.empty() || cell.expectation->partial_score);
  return cell.stops_early || (fail_fast && !needs_all_tests);
}

void Trial::add_repeat(SubmissionResult row) {
  for (std::size_t test = 0; test < row.tests.size(); ++test) {
    stopwatch_.add(test, row.tests[test].cpu, row.tests[test].cached);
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
  stopwatch_.add(test, outcome.cpu, false);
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
  return result_.varies.empty() && (row_.verdict == Verdict::kAC || row_.verdict == Verdict::kWA) &&
         std::ranges::none_of(row_.tests, hangs_on_time, &Outcome::verdict);
}

std::optional<Stopwatch::Run> Trial::next_run() const {
  return is_timed() ? stopwatch_.next() : std::nullopt;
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
  }
  if (const auto slowest = stopwatch_.slowest(); slowest && is_timed()) {
    now.cpu = slowest->cpu;
    result_.slowest_test = suite.tests[slowest->test].name;
  }
  result_.memory = kibibytes(summarize(row_).largest.count >> 10);
  result_.message = printable(headline(run, row_));
  if (cell.expectation && row_.verdict != Verdict::kSkip) {
    result_.unexpected = unmet_expectation(problem, *cell.expectation, run, row_).value_or("");
  }
  run.submissions.push_back(std::move(row_));
}

}  // namespace gauntlet::judge::sweeps
