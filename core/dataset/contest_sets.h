#pragma once

// The sets whose tasks come from contests: APPS and TACO, LiveCodeBench and CodeContests.

#include "core/dataset/forms.h"

namespace gauntlet {

void read_apps(const JsonObject& json, RowProblem& row);
void read_live_code_bench(const JsonObject& json, RowProblem& row);
void read_code_contests(const JsonObject& json, RowProblem& row);

}  // namespace gauntlet
