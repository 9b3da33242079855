#include "judge/report/transcripts.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {

void write_transcripts(const std::vector<GradeJob>& jobs, const std::vector<Results>& runs,
                       Host& host, Output& output) {
  for (std::size_t run = 0; run < jobs.size(); ++run) {
    const GradeJob& job = jobs[run];
    if (!job.problem->checker.interactive()) continue;
    const Examiner examiner(*job.problem, host);
    Worker& worker = host.workers.first();
    for (std::size_t i = 0; i < job.submissions.size(); ++i) {
      const SubmissionResult& result = runs[run].submissions[i];
      const Summary summary = summarize(result);
      if (summary.run == 0) continue;
      const Test& test = job.suite->tests[summary.deciding.value_or(0)];
      const Build built =
          host.toolchains.build(as_submitted(*job.problem, job.submissions[i].source), worker);
      if (built.status != Build::Status::kReady) continue;
      Evidence evidence;
      const Outcome outcome =
          examiner.examine(worker, built.program, test, result.limits, &evidence);
      output << printable(fmt::format("# {} on {}, test {}: {}\n{}\n", printable_line(result.name),
                                      job.problem->name, test.name, to_string(outcome.verdict),
                                      evidence.transcript));
    }
  }
}

}  // namespace gauntlet::judge
