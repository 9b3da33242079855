#pragma once

#include <vector>

#include "core/check/examiner.h"
#include "core/suite/suite.h"
#include "judge/grade/grade.h"

namespace gauntlet::judge {

// One built program's runs on one suite.
struct Series {
  const Examiner* examiner = nullptr;
  const Suite* suite = nullptr;
  const std::vector<Digest>* test_keys = nullptr;
  Program program;
  Limits limits;  // the effective ones
  Digest key;     // of the program, its limits and the machine
  std::vector<TestResult>* results = nullptr;
};

// Fills in every series' results, from the store or by running, on all workers.
void run_series(const std::vector<Series>& all, const GradeOptions& options, Host& host);

}  // namespace gauntlet::judge
