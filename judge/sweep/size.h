#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "judge/sweep/matrix.h"

namespace gauntlet::judge::sweeps {

// The variables of a problem's description that a size axis can name.
std::vector<std::string> sizable_variables(const Problem& problem);

// Replaces the problem's tests by one of this size. Other sizes that `size.steering` does not name
// follow it as far as they can, so that a whole input grows; the count of a repeat that holds the
// variable, such as the number of sub-tests, is at its least.
void apply_size(const Size& size, Problem& problem);

}  // namespace gauntlet::judge::sweeps
