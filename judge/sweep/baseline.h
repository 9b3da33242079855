#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/path.h"
#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

struct Baseline {
  std::string machine;  // the kind that all its times were taken on
  std::map<std::string, SuiteRecord> suites;
  std::map<std::string, CellRecord> cells;
};

// Nothing if there is no such file. Any other file, or a newer format, is a UserError.
std::optional<Baseline> read_baseline(const fs::path& file);

// JSON with a line for each group and each cell, in natural order.
std::string format_baseline(const Baseline& baseline);

// `old` with what `results` changed. Whatever differs by noise alone stays as it was, as do cells
// that were not run or may not be recorded.
Baseline updated(const Baseline& old, const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
