#include "judge/score/self_tests.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/suite/suite.h"
#include "gen/validation/validation.h"

namespace gauntlet::judge {

std::vector<std::string> failed_self_tests(const Problem& problem, Host& host) {
  const std::vector<SelfTest>& cases = problem.rules.self_tests;
  if (cases.empty()) return {};
  const gen::ExternalValidators validators(problem, host);
  const Examiner examiner(problem, host);

  const auto fault_of = [&](const SelfTest& test, Worker& worker) -> std::string {
    const std::optional<std::string> refusal =
        validators.refusal(worker, test.input, test.settings);
    if (refusal && (test.valid || !test.output.empty())) {
      return "the input should be valid, but " + *refusal;
    }
    if (test.output.empty()) {
      return refusal || test.valid ? ""
                                   : "the input should be refused, but every validator accepts it";
    }
    const Outcome outcome = examiner.check(
        worker, {.input = test.input, .answer = test.answer, .settings = test.settings},
        test.output);
    if (outcome.verdict == (test.valid ? Verdict::kAC : Verdict::kWA)) return "";
    return fmt::format("the output should be {}, but gets {}{}{}",
                       test.valid ? "accepted" : "rejected", to_string(outcome.verdict),
                       outcome.message.empty() ? "" : ": ", printable_line(outcome.message));
  };
  std::vector<std::string> faults(cases.size());
  host.workers.for_each(cases.size(), [&](std::size_t i, Worker& worker) {
    const std::string fault = fault_of(cases[i], worker);
    if (!fault.empty()) faults[i] = cases[i].name + ": " + fault;
  });
  std::erase(faults, "");
  return faults;
}

}  // namespace gauntlet::judge
