#pragma once

#include "judge/grade/grade.h"

namespace gauntlet::judge {

// Reads what was rejected, and changes no verdict or score. It puts each student's own file name
// into messages, and sets SubmissionResult::doubt where a module is missing or a test is not UTF-8.
void diagnose(const GradeJob& job, Results& results);

}  // namespace gauntlet::judge
