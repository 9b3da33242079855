#pragma once

#include <string>

#include "judge/results/results.h"
#include "judge/sweep/record.h"

// What lets a reader act on a cell's failure without running it again. All of it is printable.
namespace gauntlet::judge::sweeps {

// Some lines: the compiler's from its first error on, or else the diff or the stderr of the test
// that decided the verdict.
std::string evidence_of(const SubmissionResult& row);

// For CellRecord::tests.
std::string test_marks(const SubmissionResult& row);

// "large/02 was AC, now WA (line 1: expected 4, got 5)". If `before` does not tell of these tests,
// those that fail now.
std::string changed_tests(const CellRecord& before, const Results& run,
                          const SubmissionResult& row);

}  // namespace gauntlet::judge::sweeps
