#include "gen/search/prober.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/search/features.h"

namespace gauntlet::gen {

Prober::Prober(const Problem& problem, const Group& group, std::vector<Node> wanted,
               Answers answers, Host& host)
    : wanted_(std::move(wanted)),
      answers_(answers),
      time_limit_(problem.solution_time),
      oracle_(problem, Oracle::Asks::kValidatorsAndReference, host, &group) {}

Case Prober::solve(Worker& worker, Input input) {
  Case solved = oracle_.solve(worker, std::move(input), time_limit_);
  if (solved.status == Case::Status::kRefused) return solved;
  if (!solved.ready()) {
    wanted_.front().fail(fmt::format("the solution failed during this search, on \"{}\": {}",
                                     printable_line(solved.input.text()), solved.answer));
  }
  if (!all_reported_) note_names(solved);
  return solved;
}

void Prober::note_names(const Case& solved) {
  const std::lock_guard lock(mutex_);
  for (const solve::Probe& probe : solved.probes) reported_.insert(probe.name);
  if (answers_ == Answers::kNumbersOrWords && !first_token(solved.answer).empty()) {
    reported_.emplace(kAnswerProbe);
  }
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

}  // namespace gauntlet::gen
