#pragma once

#include "judge/grade/grade.h"

namespace gauntlet::judge {

// Gives the submissions of one problem, which must have a description and a way to judge new
// inputs, their counterexamples. Returns false if Ctrl-C ended the work early.
bool hunt_class(const GradeJob& job, Results& results, Host& host);

}  // namespace gauntlet::judge
