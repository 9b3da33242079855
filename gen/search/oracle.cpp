#include "gen/search/oracle.h"

#include <utility>

#include "core/base/fd.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::gen {

namespace {

Case refused_if(Case tried, std::optional<Refusal> refusal) {
  if (!refusal) return tried;
  tried.status = Case::Status::kRefused;
  tried.answer = std::move(refusal->reason);
  tried.distance = refusal->distance;
  return tried;
}

}  // namespace

Oracle::Oracle(const Problem& problem, Asks asks, Host& host, const Group* group)
    : settings_(usual_settings(problem)), validators_(problem, host) {
  if (group != nullptr) validators_ = validators_.within(problem, *group, host);
  if (asks == Asks::kValidatorsAndReference) reference_ = solve::make_reference(problem, host);
}

bool Oracle::solves_cheaply() const {
  return reference_ && reference_->in_process() && validators_.empty();
}

Case Oracle::validate(Worker& worker, Input input) const {
  Case result = admit(worker, std::move(input));
  if (!result.ready()) return result;
  std::optional<Refusal> refusal =
      validators_.refusal_by_solving(worker, result.input.text(), settings_);
  return refused_if(std::move(result), std::move(refusal));
}

Case Oracle::admit(Worker& worker, Input input) const {
  Case result{std::move(input), Case::Status::kReady};
  if (validators_.empty()) return result;
  MemoryFile file;
  file.assign(result.input.text());
  if (auto refusal = validators_.refusal_before_solving(worker, file.path(), settings_)) {
    result.status = Case::Status::kRefused;
    result.answer = std::move(*refusal);
  }
  return result;
}

Case Oracle::solve(Worker& worker, Input input, Duration patience) const {
  if (!reference_) return validate(worker, std::move(input));
  Case result = admit(worker, std::move(input));
  if (!result.ready()) return result;
  solve::Answer answer = reference_->answer(worker, result.input.text(), settings_, patience);
  if (answer.status == solve::Answer::Status::kTooSlow) result.status = Case::Status::kTooSlow;
  if (answer.status == solve::Answer::Status::kFailed) result.status = Case::Status::kFailed;
  std::optional<Refusal> refusal =
      result.ready() && has_guarantee() ? validators_.guarantee().refusal(answer) : std::nullopt;
  result.answer = std::move(answer.text);
  result.probes = std::move(answer.probes);
  result.cpu = answer.cpu;
  return refused_if(std::move(result), std::move(refusal));
}

}  // namespace gauntlet::gen
