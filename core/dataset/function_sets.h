#pragma once

// The sets whose tasks are functions: HumanEval, MBPP and EvalPlus.

#include "core/dataset/forms.h"

namespace gauntlet {

void read_human_eval(const JsonObject& json, RowProblem& row);
void read_mbpp(const JsonObject& json, RowProblem& row);
void read_eval_plus(const JsonObject& json, RowProblem& row);

}  // namespace gauntlet
