#pragma once

#include <span>

#include "judge/sweep/plan.h"
#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

struct Judging {
  std::size_t repeats = 1;
  bool fail_fast = false;
  bool for_baseline = false;  // its times may enter the baseline
};

// Judges and times some of `results.cells` together on the one pool of workers, and adds their
// suites and runs. Each of them has its names and baseline already, and its position in
// `plan.cells`. A suite that cannot be built costs only its own cells.
void judge_batch(const SweepPlan& plan, std::span<CellResult> cells, const Judging& judging,
                 SweepResults& results, Host& host);

}  // namespace gauntlet::judge::sweeps
