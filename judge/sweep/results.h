#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/results/results.h"
#include "judge/sweep/record.h"

namespace gauntlet::judge::sweeps {

// A cell's place on a plot, whose curves are the submissions.
struct SizePoint {
  std::string plot;  // the variant's name without the size
  std::string variable;
  std::uint64_t value = 0;
};

struct CellResult {
  std::size_t position = 0;  // among the cells of all shards
  std::string name;
  std::string suite;
  std::string run;  // with `submission`, its row in SweepResults::runs
  std::string submission;
  std::optional<SizePoint> point;
  std::string machine;

  CellRecord now;
  std::optional<CellRecord> before;
  Bytes memory;
  std::string slowest_test;
  std::string message;     // why it was not accepted, or not run
  std::string unexpected;  // how it falls short of the verdict that its folder names
  std::string varies;      // how its repeats differ

  // Whether a baseline may take it as the way things should be.
  bool is_sound() const {
    return now.verdict != Verdict::kJE && now.verdict != Verdict::kSkip && unexpected.empty() &&
           varies.empty();
  }
};

struct SuiteResult {
  SuiteRecord now;
  std::optional<SuiteRecord> before;
  std::string error;  // why it could not be built
};

// A sweep, or one shard of it, beside its part of the baseline. Every report is a function of this.
struct SweepResults {
  std::string name;
  std::string file;
  std::vector<std::string> command;  // runs it again
  bool complete = true;              // false if the command line chose the cells
  double slowdown = 0;

  std::string baseline;  // the file; empty if the sweep names none
  bool baseline_exists = false;
  std::string baseline_machine;
  bool baseline_updated = false;

  std::vector<CellResult> cells;
  std::vector<std::string> missing;           // cells that only the baseline has
  std::map<std::string, SuiteResult> suites;  // of `cells`
  std::vector<Results> runs;                  // one for each variant

  bool is_comparable(const CellResult& cell) const { return cell.machine == baseline_machine; }
};

// Puts the cells in order, and joins the runs of one variant into one whose rows are in that order.
void put_in_order(SweepResults& results);

}  // namespace gauntlet::judge::sweeps
