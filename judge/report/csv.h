#pragma once

#include <vector>

#include "judge/grade/results.h"
#include "judge/report/output.h"

namespace gauntlet::judge {

// A row for each submission, or for several problems a row of totals for each name. No text in it
// can be taken for a formula.
void write_csv(const std::vector<Results>& runs, Output& output);

}  // namespace gauntlet::judge
