#include "gen/search/oracle.h"

#include <utility>

#include "core/base/fd.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::gen {

Oracle::Oracle(const Problem& problem, Asks asks, Host& host)
    : settings_(usual_settings(problem)), validators_(problem, host) {
  if (asks == Asks::kValidatorsAndReference) reference_ = solve::make_reference(problem, host);
}

bool Oracle::solves_cheaply() const {
  return reference_ && reference_->in_process() && validators_.empty();
}

Case Oracle::validate(Worker& worker, Input input) const {
  Case result{std::move(input), Case::Status::kReady};
  if (validators_.empty()) return result;
  MemoryFile file;
  file.assign(result.input.text());
  if (auto refusal = validators_.refusal(worker, file.path(), settings_)) {
    result.status = Case::Status::kRefused;
    result.answer = std::move(*refusal);
  }
  return result;
}

Case Oracle::solve(Worker& worker, Input input, Duration patience) const {
  Case result = validate(worker, std::move(input));
  if (!reference_ || !result.ready()) return result;
  solve::Answer answer = reference_->answer(worker, result.input.text(), settings_, patience);
  if (answer.status == solve::Answer::Status::kTooSlow) result.status = Case::Status::kTooSlow;
  if (answer.status == solve::Answer::Status::kFailed) result.status = Case::Status::kFailed;
  result.answer = std::move(answer.text);
  result.probes = std::move(answer.probes);
  result.cpu = answer.cpu;
  return result;
}

}  // namespace gauntlet::gen
