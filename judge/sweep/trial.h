#pragma once

#include <map>
#include <optional>

#include "core/suite/suite.h"
#include "judge/sweep/plan.h"
#include "judge/sweep/stopwatch.h"

namespace gauntlet::judge::sweeps {

// One cell while it is being judged: gathers its repeats into its result.
class Trial {
 public:
  struct Timing {
    std::optional<double> slowdown;  // nothing if the baseline's times are from another machine
    bool for_baseline = false;       // the times that the baseline lacks may enter it
  };

  // `result` has its names and its baseline.
  Trial(const SweepCell& cell, const Problem& problem, const Suite& suite, CellResult& result,
        const Timing& timing);

  const SweepCell& cell;
  const Problem& problem;
  const Suite& suite;

  // Whether it runs only to its first failure.
  bool stops_early(bool fail_fast) const;

  void add_repeat(SubmissionResult row);
  // One more run of a test, for its time.
  void add_run(std::size_t test, const Outcome& outcome);
  // Its language is not installed.
  void skip();

  void set_reads(std::vector<std::string> files) { result_.reads = std::move(files); }

  // Of the first repeat, unless only a later one was rejected.
  const SubmissionResult& row() const { return row_; }
  bool was_run() const;
  std::optional<Stopwatch::Run> next_run() const;

  // Fills in the result, and adds the row to `run`, which lists the suite's tests.
  void finish(Results& run);

 private:
  bool is_timed() const;
  void record_costs();
  void note_variation(std::size_t test, Verdict verdict);

  CellResult& result_;
  SubmissionResult row_;
  bool has_row_ = false;
  std::map<std::size_t, Stopwatch> stopwatches_;  // by group
};

}  // namespace gauntlet::judge::sweeps
