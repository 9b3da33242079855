#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/intake/submission.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// A right program with one planted fault. Its files last as long as the Host.
struct Mutant {
  Submission submission;  // named "sums.cpp:12:9: '<' became '<='"
  std::string code;       // the line as it was
};

// How strong a suite is. Mutants that do not compile count for nothing.
struct MutantReport {
  std::string original;
  double time_factor = 1;  // of the limit; above 1 if the original itself is too slow
  std::size_t faults = 0;  // that could be planted; past a limit, an even sample is tried
  std::size_t tried = 0;
  std::size_t caught = 0;
  std::vector<Mutant> survivors;
};

// Whether the problem has a program that try_mutants() can use.
bool can_plant_faults(const Problem& problem, Host& host);

// Plants faults in the reference if that is C++ or Python, otherwise in the first accepted C++ or
// else Python submission, and grades each against the suite. Having no such program, or one that
// itself fails the suite, is a UserError. Uses Workers::for_each().
MutantReport try_mutants(const Problem& problem, const Suite& suite, Host& host);

// The share that was caught, and each survivor's line.
std::string format_mutant_report(const MutantReport& report, bool colour);

}  // namespace gauntlet::judge
