#include "judge/verify/inputs.h"

#include <map>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/execution.h"
#include "core/run/run_key.h"
#include "gen/description/coverage.h"
#include "gen/validation/validation.h"

namespace gauntlet::judge {
namespace {

using Level = Finding::Level;

// Runs the validators that building the suite did not, as far as this machine has their languages.
Finding check_validity(const Problem& problem, const Suite& suite, Host& host) {
  Finding finding{.subject = "inputs",
                  .summary = fmt::format("all {} are valid", suite.tests.size())};
  Problem runnable;
  for (const Validator& validator :
       problem.checks_supplied ? runnable.validators : problem.validators) {
    const Build build = host.toolchains.build(validator.invocation.source, host.workers.first());
    if (build.status == Build::Status::kReady) {
      runnable.validators.push_back(validator);
    } else {
      finding.level =
          std::max(finding.level,
                   build.status == Build::Status::kRejected ? Level::kFailure : Level::kWarning);
      finding.summary = "not every validator could be run";
      finding.details.push_back(validator.name + ": " + build.message);
    }
  }
  if (!problem.input && problem.validators.empty()) {
    return {Level::kSkipped, "inputs", "there is no description or validator to check them with"};
  }

  const gen::ExternalValidators validators(runnable, host);
  std::vector<std::string> refusals(suite.tests.size());
  Progress progress("validating", suite.tests.size());
  host.workers.for_each(suite.tests.size(), [&](std::size_t i, Worker& worker) {
    const Test& test = suite.tests[i];
    if (const auto refusal = validators.refusal(worker, test.input, test.settings)) {
      refusals[i] = test.name + ": " + *refusal;
    }
    progress.advance();
  });
  std::erase(refusals, "");
  if (refusals.empty()) return finding;
  return {Level::kFailure, "inputs",
          fmt::format("{} of {} are not valid", refusals.size(), suite.tests.size()), refusals};
}

Finding check_bounds(const gen::Description& description, const Suite& suite, Host& host) {
  gen::Coverage coverage(description);
  host.workers.for_each(suite.tests.size(), [&](std::size_t i, Worker&) {
    description.validate_file(suite.tests[i].input, &coverage);
  });
  const std::vector<std::string> unreached = coverage.unreached();
  if (unreached.empty())
    return {Level::kOk, "bounds", fmt::format("all {} are reached", coverage.total())};
  return {Level::kWarning, "bounds",
          fmt::format("{} of {} are not reached; a group with 'auto: bounds' aims at them all",
                      unreached.size(), coverage.total()),
          unreached, true};
}

// Subtasks that are scored apart may well share a test.
Finding check_duplicates(const Problem& problem, const Suite& suite) {
  std::map<Digest, const Test*> first;
  std::vector<std::string> pairs;
  for (const Test& test : suite.tests) {
    const bool scored_apart = problem.groups[test.group].scoring.points ||
                              (problem.scoring.tree && !problem.scoring.percentage);
    const Digest key =
        hash_fields({test.input_digest, key_of(request_for(problem, nullptr, test, {}), test.pins),
                     hash_fields(test.settings.checker_arguments),
                     scored_apart ? std::to_string(test.group) : ""});
    const auto [earlier, is_new] = first.emplace(key, &test);
    if (!is_new)
      pairs.push_back(fmt::format("{} is a duplicate of {}", test.name, earlier->second->name));
  }
  if (pairs.empty()) return {Level::kOk, "duplicates", "none"};
  return {Level::kWarning, "duplicates",
          counted(pairs.size(), "test") + " the same as an earlier one", pairs};
}

}  // namespace

std::vector<Finding> verify_inputs(const Problem& problem, const Suite& suite, Host& host) {
  std::vector<Finding> findings = {check_validity(problem, suite, host)};
  if (problem.input)
    findings.push_back(check_bounds({*problem.input, problem.constants}, suite, host));
  if (!suite.gaps.empty()) {
    findings.push_back(
        {Level::kWarning, "generation", "the suite is weaker than it could be", suite.gaps, true});
  }
  findings.push_back(check_duplicates(problem, suite));
  return findings;
}

}  // namespace gauntlet::judge
