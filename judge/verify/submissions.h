#pragma once

#include <string>

#include "core/problem/problem.h"
#include "judge/results/results.h"
#include "judge/verify/finding.h"

namespace gauntlet::judge {

// In all three, `results` are those of the problem's own submissions, in their order.

// Does each get what its folder names? One whose language this machine lacks is passed over.
Finding verify_expectations(const Problem& problem, const Results& results);

// Which wrong programs does only one test catch?
Finding verify_catches(const Problem& problem, const Results& results);

// A row for each: its verdict, its slowest run, and the tests that catch it.
std::string format_submissions(const Problem& problem, const Results& results, bool colour);

}  // namespace gauntlet::judge
