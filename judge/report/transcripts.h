#pragma once

#include <vector>

#include "judge/grade/grade.h"
#include "judge/report/output.h"

namespace gauntlet::judge {

// Runs each submission once more, on the test that gave it its verdict or else on the first, and
// writes all that it exchanged with the interactor. Problems that are not interactive are left out.
// `runs` are the results of `jobs`.
void write_transcripts(const std::vector<GradeJob>& jobs, const std::vector<Results>& runs,
                       Host& host, Output& output);

}  // namespace gauntlet::judge
