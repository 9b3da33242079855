#pragma once

#include "judge/grade/grade.h"

namespace gauntlet::judge {

// A lone file is built under a name that suits its compiler, and equal files share their results.
// This puts the student's own name for it into what a crash says.
void use_own_file_name(const Problem& problem, const Submission& submission, Outcome& outcome);

// Reads what was rejected, and changes no verdict or score. It puts each student's own file name
// into messages, and sets SubmissionResult::doubt where a module is missing or a test is not UTF-8.
void diagnose(const GradeJob& job, Results& results);

}  // namespace gauntlet::judge
