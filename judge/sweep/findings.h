#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

struct Finding {
  enum class Kind {
    kError,
    kBaseline,
    kUnexpected,
    kFailure,
    kVerdict,
    kScore,
    kVaries,
    kInputs,
    kAnswers,
    kSlowdown,
    kMemory,
    kMissing,
    kSkipped,
    kNew,
  };

  Kind kind;
  std::string subject;  // the name of a cell, a suite or the baseline
  std::string message;
  std::string reproduce;  // a command for a POSIX shell
  bool is_regression = false;
  std::string detail;  // some lines of evidence
};

std::string_view key_of(Finding::Kind kind);    // "score"
std::string_view title_of(Finding::Kind kind);  // "changed score"

// Regressions first. A difference that the baseline has just taken in is no longer one.
std::vector<Finding> findings_of(const SweepResults& results);

// How a cell stands: "changed score", or "expected" beside a failure that is as it should be.
struct CellNote {
  std::string text;
  bool is_regression = false;
};

// One for each cell.
std::vector<CellNote> notes_of(const SweepResults& results);

// What a reader must know of checks that could not be made, a sentence each.
std::vector<std::string> caveats_of(const SweepResults& results);

// "42 cells: 2 regressions, 1 skipped"
std::string conclusion_of(const SweepResults& results);

// 2 or 3 if a cell could not be judged, or every cell was skipped; 1 for a regression.
ExitStatus exit_status(const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
