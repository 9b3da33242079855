#pragma once

#include "judge/doctor/doctor.h"

namespace gauntlet::judge {

// Runs the same short loop many times on every worker.
std::vector<Duration> time_equal_runs(Workers& workers);

// How far the CPU times of equal runs lie apart, and whether that endangers verdicts.
Diagnosis diagnose_timing(std::vector<Duration> times);

}  // namespace gauntlet::judge
