#include "judge/harden/suspects.h"

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "judge/grade/grade.h"
#include "judge/mutants/mutants.h"

namespace gauntlet::judge {

Suspects round_up(const Problem& problem, const Suite& suite, const std::vector<Submission>& given,
                  bool with_mutants, Host& host) {
  Suspects suspects;
  const auto add = [&](const Submission& submission, Suspect::Kind kind) {
    suspects.passing.push_back({submission.name, kind, submission.source});
  };

  std::vector<Submission> all = known_submissions(problem);
  all.insert(all.end(), given.begin(), given.end());
  suspects.submissions = all.size();
  const Results results = grade({{&problem, &suite, all}}, {.fail_fast = true}, host).front();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Verdict verdict = results.submissions[i].verdict;
    if (verdict == Verdict::kJE || verdict == Verdict::kCE || verdict == Verdict::kSkip) {
      note(fmt::format("warning: {} gets {}, so it is left out", all[i].name, to_string(verdict)));
    }
    if (verdict != Verdict::kAC) continue;
    const bool wrong =
        i < problem.submissions.size() && problem.submissions[i].expectation.must_fail();
    add(all[i], wrong ? Suspect::Kind::kKnownWrong : Suspect::Kind::kPresumedRight);
  }

  double mutant_time_factor = 1;
  if (with_mutants && can_plant_faults(problem, host)) {
    const MutantReport report = try_mutants(problem, suite, host);
    suspects.mutants = report.tried;
    mutant_time_factor = report.time_factor;
    suspects.mutants_caught = report.caught;
    for (const Mutant& mutant : report.survivors) add(mutant.submission, Suspect::Kind::kMutant);
  }

  host.workers.for_each(suspects.passing.size(), [&](std::size_t i, Worker& worker) {
    Suspect& suspect = suspects.passing[i];
    suspect.program = build_needed(problem, suspect.source, "submission", host.toolchains, worker);
    if (suspect.kind == Suspect::Kind::kMutant) suspect.program.time_factor *= mutant_time_factor;
  });
  return suspects;
}

}  // namespace gauntlet::judge
