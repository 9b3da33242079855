#include "judge/hunt/arena.h"

#include <algorithm>

#include "core/host/host.h"
#include "core/run/building.h"
#include "core/run/execution.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kLeastPatience = std::chrono::seconds(2);

}  // namespace

bool Attempt::failed() const {
  const Verdict verdict = outcome.verdict;
  return verdict != Verdict::kAC && verdict != Verdict::kJE && verdict != Verdict::kSkip;
}

Arena::Arena(const Problem& problem, Host& host, std::function<bool(const std::string&)> admits)
    : problem_(problem),
      admits_(std::move(admits)),
      description_(problem.input.value(), problem.constants),
      space_(description_),
      oracle_(problem,
              problem.checker.needs_answer() ? gen::Oracle::Asks::kValidatorsAndReference
                                             : gen::Oracle::Asks::kValidators,
              host),
      promise_(problem, space_, oracle_),
      examiner_(problem, host) {
  while (tests_.size() < host.workers.size()) tests_.emplace_back(usual_settings(problem));
  if (reference() == nullptr && problem.solution.source) {
    solution_ = build_solution(problem, host.toolchains, host.workers.first());
  }
}

Duration Arena::usual_patience() const {
  return std::min(problem_.solution_time, std::max(kLeastPatience, problem_.limits.time));
}

Case Arena::solve(Worker& worker, gen::Input input, Duration patience) const {
  if (admits_ && !admits_(input.text())) return {std::move(input)};
  Case result = oracle_.solve(worker, std::move(input), patience);
  if (solution_ && result.ready()) try_solution(worker, result, patience);
  return result;
}

// Where no answer is needed, the solution still has to show that the input can be solved.
void Arena::try_solution(Worker& worker, Case& tried, Duration patience) const {
  const Program& solution = solution_.value();
  const Outcome outcome =
      examiner_.examine(worker, solution, tests_[worker.index()].hold(tried.input.text()),
                        solution_limits(problem_, solution, patience));
  if (outcome.verdict == Verdict::kAC) return;
  tried.status = outcome.verdict == Verdict::kTLE ? Case::Status::kTooSlow : Case::Status::kFailed;
  tried.answer = std::string(to_string(outcome.verdict)) + ", " + outcome.message;
}

Attempt Arena::run(Worker& worker, const Program& program, const Case& ready,
                   double time_factor) const {
  const Test& test = tests_[worker.index()].hold(
      ready.input.text(),
      reference() != nullptr ? std::optional<std::string_view>(ready.answer) : std::nullopt);
  Limits limits = program.effective(problem_.limits);
  limits.time = scaled(limits.time, time_factor);
  Attempt attempt;
  attempt.outcome = examiner_.examine(worker, program, test, limits, &attempt.evidence);
  if (attempt.outcome.verdict != Verdict::kAC) attempt.on = ready;
  return attempt;
}

}  // namespace gauntlet::judge
