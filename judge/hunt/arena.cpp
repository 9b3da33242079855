#include "judge/hunt/arena.h"

#include <algorithm>

#include "core/host/host.h"
#include "core/suite/suite.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kLeastPatience = std::chrono::seconds(2);

// A package gives its checker and validators their arguments test by test. Its last test is the
// least likely to belong to a restricted subtask.
TestSettings usual_settings(const Problem& problem) {
  TestSettings settings;
  for (const Group& group : problem.groups) {
    if (!group.tests.empty()) settings = group.tests.back().settings;
  }
  return settings;
}

}  // namespace

bool Attempt::failed() const {
  const Verdict verdict = outcome.verdict;
  return verdict != Verdict::kAC && verdict != Verdict::kJE && verdict != Verdict::kSkip;
}

Arena::Arena(const Problem& problem, Host& host)
    : problem_(problem),
      description_(problem.input.value(), problem.constants),
      space_(description_),
      validators_(problem, host),
      examiner_(problem, host),
      settings_(usual_settings(problem)),
      files_(host.workers.size()) {
  if (problem.checker.needs_answer()) {
    reference_ = solve::make_reference(problem, host);
  } else if (problem.solution.source) {
    solution_ = host.toolchains.build_trusted(as_submitted(problem, *problem.solution.source),
                                              "solution", host.workers.first());
  }
}

bool Arena::solves_cheaply() const {
  return reference_ && reference_->in_process() && validators_.empty();
}

Duration Arena::usual_patience() const {
  return std::min(problem_.solution_time, std::max(kLeastPatience, problem_.limits.time));
}

Case Arena::solve(Worker& worker, gen::Input input, Duration patience) const {
  Case result{std::move(input), Case::Status::kReady};
  if (!validators_.empty()) {
    MemoryFile& file = files_[worker.index()].input;
    file.assign(result.input.text());
    if (auto refusal = validators_.refusal(worker, file.path(), settings_)) {
      return {result.input, Case::Status::kRefused, std::move(*refusal)};
    }
  }
  if (solution_) try_solution(worker, result, patience);
  if (!reference_) return result;
  solve::Answer answer = reference_->answer(worker, result.input.text(), patience);
  if (answer.status == solve::Answer::Status::kTooSlow) result.status = Case::Status::kTooSlow;
  if (answer.status == solve::Answer::Status::kFailed) result.status = Case::Status::kFailed;
  result.answer = std::move(answer.text);
  result.probes = std::move(answer.probes);
  return result;
}

// Where no answer is needed, the solution still has to show that the input can be solved.
void Arena::try_solution(Worker& worker, Case& tried, Duration patience) const {
  const double factor = to_seconds(patience) / to_seconds(problem_.limits.time);
  const Outcome outcome = run(worker, solution_.value(), tried, factor).outcome;
  if (outcome.verdict == Verdict::kAC) return;
  tried.status = outcome.verdict == Verdict::kTLE ? Case::Status::kTooSlow : Case::Status::kFailed;
  tried.answer = std::string(to_string(outcome.verdict)) + ", " + outcome.message;
}

Attempt Arena::run(Worker& worker, const Program& program, const Case& ready,
                   double time_factor) const {
  Files& files = files_[worker.index()];
  files.input.assign(ready.input.text());
  Test test{.input = files.input.path(), .settings = settings_};
  if (reference_) {
    files.answer.assign(ready.answer);
    test.answer = files.answer.path();
  }
  Limits limits = program.effective(problem_.limits);
  limits.time = scaled(limits.time, time_factor);
  Attempt attempt;
  attempt.outcome = examiner_.examine(worker, program, test, limits, &attempt.evidence);
  if (attempt.outcome.verdict != Verdict::kAC) attempt.on = ready;
  return attempt;
}

}  // namespace gauntlet::judge
