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
  std::string program;  // `submission` without the build's settings
  std::string folder;   // the verdict that its folder or package names
  bool may_skip = false;

  CellRecord now;
  std::optional<CellRecord> before;
  Bytes memory;
  std::string slowest_test;  // of the group that has slowed down, if one has
  std::string slowest_group;
  std::vector<std::string> reads;  // of the library's files
  std::string detail;              // the compiler's error, or what a test that it failed shows
  std::string changes;             // the tests behind another score than the baseline's
  std::string message;             // why it was not accepted, or not run
  std::string unexpected;          // how it falls short of the verdict that its folder names
  std::string varies;              // how its repeats differ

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
  bool is_shard = false;
  double slowdown = 0;

  std::string baseline;  // the file; empty if the sweep names none
  bool baseline_exists = false;
  std::string baseline_machine;
  bool baseline_updated = false;
  bool accepts_failures = false;  // the update takes in new and changed ones too

  std::vector<CellResult> cells;
  std::vector<std::string> missing;           // cells that only the baseline has
  std::map<std::string, SuiteResult> suites;  // of `cells`
  std::vector<Results> runs;                  // one for each variant
  std::vector<std::string> library;           // its headers and modules
  std::vector<std::string> ignored;           // the drivers that say IGNORE

  bool is_whole() const { return complete && !is_shard; }
  bool is_comparable(const CellResult& cell) const { return cell.machine == baseline_machine; }
  // Whether it fails in a way that neither the baseline nor its folder foretells.
  bool is_new_failure(const CellResult& cell) const;
  // Whether an update of the baseline records it.
  bool may_record(const CellResult& cell) const {
    return cell.is_sound() && (accepts_failures || !is_new_failure(cell));
  }
};

// Puts the cells in order, and joins the runs of one variant into one whose rows are in that order.
void put_in_order(SweepResults& results);

}  // namespace gauntlet::judge::sweeps
