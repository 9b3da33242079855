#pragma once

#include <string>
#include <vector>

#include "core/toolchain/toolchains.h"
#include "judge/grade/grade.h"

namespace gauntlet::judge {

struct GradedFile {
  std::string name;  // the student's own; it may hold folders
  fs::path path;
};

// The student's files that are built, without what the problem or --include adds.
std::vector<GradedFile> graded_files(const Submission& submission);

// Fills SubmissionResult::files in `runs`, which are the results of `jobs`, within a bound on each
// submission's size.
void add_listings(const std::vector<GradeJob>& jobs, std::vector<Results>& runs,
                  Toolchains& toolchains);

}  // namespace gauntlet::judge
