#include "gen/validation/validation.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/host/host.h"
#include "core/run/run_key.h"
#include "core/workers/failure.h"

namespace gauntlet::gen {
namespace {

constexpr Limits kLimits{std::chrono::seconds(60), mebibytes(2048), mebibytes(64)};
constexpr int kKattisValid = 42;

bool accepts(Validator::Protocol protocol, const RunResult& run) {
  return run.ending == Ending::kExited &&
         ((run.code == 0 && protocol != Validator::Protocol::kKattis) ||
          (run.code == kKattisValid && protocol != Validator::Protocol::kTestlib));
}

RunRequest validator_request(const Validator& validator, const Program& program,
                             const fs::path& input, const TestSettings& settings) {
  RunRequest request{.program = &program,
                     .arguments = validator.invocation.arguments,
                     .limits = program.effective(kLimits),
                     .input = input,
                     .files = settings.files};
  auto own = settings.validator_arguments.find(validator.name);
  if (own == settings.validator_arguments.end()) own = settings.validator_arguments.find("");
  if (own != settings.validator_arguments.end()) {
    request.arguments.insert(request.arguments.end(), own->second.begin(), own->second.end());
  }
  return request;
}

}  // namespace

ExternalValidators::ExternalValidators(const Problem& problem, Host& host) {
  for (const Validator& validator : problem.validators) {
    built_.emplace_back(validator,
                        host.toolchains.build_trusted(validator.invocation.source, "validator",
                                                      host.workers.first()));
  }
}

Digest ExternalValidators::key(const TestSettings& settings) const {
  std::vector<std::string> fields;
  for (const auto& [validator, program] : built_) {
    fields.push_back(key_of(validator_request(validator, program, {}, settings)));
    fields.push_back(std::to_string(static_cast<int>(validator.protocol)));
  }
  return hash_fields(fields);
}

std::optional<std::string> ExternalValidators::refusal(Worker& worker, const fs::path& input,
                                                       const TestSettings& settings) const {
  for (const auto& [validator, program] : built_) {
    const RunRequest request = validator_request(validator, program, input, settings);
    RunResult run = worker.jury_sandbox().run(request);
    if (accepts(validator.protocol, run)) continue;
    constexpr std::size_t kMostShown = 1000;
    if (run.error_tail.empty()) run.error_tail = read_file(run.output, kMostShown);
    const std::string words = fmt::format("the validator {} refused it: {}", validator.name,
                                          describe_failure(run, request.limits));
    if (run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime) throw UserError(words);
    return words;
  }
  return std::nullopt;
}

}  // namespace gauntlet::gen
