#include "gen/search/prober.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/fd.h"
#include "core/base/text.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::gen {

Prober::Prober(const Problem& problem, std::vector<Node> wanted, Host& host)
    : wanted_(std::move(wanted)),
      time_limit_(problem.solution_time),
      reference_(solve::make_reference(problem, host)),
      validators_(problem, host) {}

std::optional<std::vector<solve::Probe>> Prober::probes(Worker& worker, const std::string& input) {
  if (is_refused(validators_, worker, input)) return std::nullopt;
  solve::Answer answer = reference_->answer(worker, input, {}, time_limit_);
  if (answer.status != solve::Answer::Status::kSolved) {
    wanted_.front().fail(fmt::format("the solution failed during this search, on \"{}\": {}",
                                     printable_line(input), answer.text));
  }
  if (!all_reported_) note_names(answer.probes);
  return std::move(answer.probes);
}

void Prober::note_names(const std::vector<solve::Probe>& probes) {
  const std::lock_guard lock(mutex_);
  for (const solve::Probe& probe : probes) reported_.insert(probe.name);
  all_reported_ =
      std::ranges::all_of(wanted_, [&](const Node& name) { return reported_.contains(name.text); });
}

void Prober::check_names() {
  const std::lock_guard lock(mutex_);
  for (const Node& name : wanted_) {
    if (reported_.contains(name.text)) continue;
    name.fail(fmt::format("the solution reports no probe '{}'{}", name.text,
                          reported_.empty()
                              ? "; it should print \"probe NAME INTEGER\" lines to stderr"
                              : suggestion(name.text, {reported_.begin(), reported_.end()})));
  }
}

bool is_refused(const ExternalValidators& validators, Worker& worker, std::string_view input) {
  if (validators.empty()) return false;
  MemoryFile file;
  file.assign(input);
  return validators.refusal(worker, file.path()).has_value();
}

std::optional<std::int64_t> value_of(const std::vector<solve::Probe>& probes,
                                     std::string_view name) {
  const auto found = std::ranges::find(probes, name, &solve::Probe::name);
  return found == probes.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace gauntlet::gen
