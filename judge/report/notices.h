#pragma once

#include <string>
#include <vector>

#include "judge/results/results.h"

namespace gauntlet::judge {

// What the teacher should know before trusting the scores, a sentence or two each: who was hit by a
// missing module or a test that is not UTF-8, and who only just missed.
std::vector<std::string> notices(const std::vector<Results>& runs);

// The notes and doubts of one student's results, each once; any of them may be null.
std::string remarks(const std::vector<const SubmissionResult*>& results);

}  // namespace gauntlet::judge
