#pragma once

#include <vector>

#include "core/problem/problem.h"
#include "core/suite/suite.h"
#include "judge/intake/submission.h"
#include "judge/results/results.h"

namespace gauntlet {
class Examiner;
struct Host;
}  // namespace gauntlet

namespace gauntlet::judge {

struct GradeJob {
  const Problem* problem = nullptr;
  const Suite* suite = nullptr;
  std::vector<Submission> submissions;
};

struct GradeOptions {
  bool fail_fast = false;  // every test after a submission's first failure is SKIP
  std::size_t repeat = 0;  // each has runs, and stored results, of its own
};

// Builds and runs every submission of every job on the one pool of workers, and scores them.
// Results are stored as they arrive, and do not depend on -j. Uses Workers::for_each().
std::vector<Results> grade(const std::vector<GradeJob>& jobs, const GradeOptions& options,
                           Host& host);

// The tests that a program failed when it was last graded, as far as the cache remembers.
std::vector<Test> stored_failures(const Problem& problem, const Suite& suite,
                                  const Examiner& examiner, const Program& program, Host& host);

// The problem's own submissions, ready for a GradeJob, in the order of Problem::submissions.
std::vector<Submission> known_submissions(const Problem& problem);

// 2 or 3 if any verdict is JE, 1 if a submission was rejected, otherwise 0.
ExitStatus exit_status(const std::vector<Results>& runs);

}  // namespace gauntlet::judge
