#include "gen/validation/validation.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/host/host.h"
#include "core/run/run_key.h"
#include "core/workers/failure.h"
#include "solve/answers/make_reference.h"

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
  if (!validator.input_file.empty()) request.files.push_back({validator.input_file, input});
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
  if (problem.where) add_guarantee(problem, *problem.where, host);
}

void ExternalValidators::add_guarantee(const Problem& problem, const Node& where, Host& host) {
  guarantee_.add(where, problem.constants);
  if (!problem.solution)
    where.fail_at_key("'where' asks the problem's 'solution', and there is none");
  if (problem.checker.interactive())
    where.fail_at_key("'where' needs an answer, and an interactive problem has none");
  if (!reference_) reference_ = solve::make_reference(problem, host);
  solution_time_ = problem.solution_time;
}

ExternalValidators ExternalValidators::within(const Problem& problem, const Group& group,
                                              Host& host) const {
  ExternalValidators narrower = *this;
  if (const Node* where = group.recipe.find("where")) narrower.add_guarantee(problem, *where, host);
  if (group.recipe.find("input") != nullptr) {
    narrower.described_ =
        Description(problem.input.value(), problem.constants).within(group.recipe);
  }
  return narrower;
}

Digest ExternalValidators::key(const TestSettings& settings) const {
  std::vector<std::string> fields;
  for (const auto& [validator, program] : built_) {
    fields.push_back(key_of(validator_request(validator, program, {}, settings)));
    fields.push_back(std::to_string(static_cast<int>(validator.protocol)));
  }
  if (reference_) fields.insert(fields.end(), {guarantee_.text(), reference_->identity()});
  return hash_fields(fields);
}

std::optional<std::string> ExternalValidators::refusal(Worker& worker, const fs::path& input,
                                                       const TestSettings& settings) const {
  if (auto reason = refusal_before_solving(worker, input, settings); reason || !reference_)
    return reason;
  const std::optional<Refusal> refused = refusal_by_solving(worker, read_file(input), settings);
  return refused ? std::optional(refused->reason) : std::nullopt;
}

std::optional<Refusal> ExternalValidators::refusal_by_solving(Worker& worker,
                                                              std::string_view input,
                                                              const TestSettings& settings) const {
  if (!reference_) return std::nullopt;
  const solve::Answer answer = reference_->answer(worker, input, settings, solution_time_);
  if (answer.status == solve::Answer::Status::kSolved) return guarantee_.refusal(answer);
  const std::string words =
      "the solution failed, so 'where' cannot be shown to hold: " + answer.text;
  if (answer.status == solve::Answer::Status::kTooSlow) throw UserError(words);
  return Refusal{words};
}

std::optional<std::string> ExternalValidators::refusal_before_solving(
    Worker& worker, const fs::path& input, const TestSettings& settings) const {
  if (const auto found = described_ ? described_->validate_file(input) : std::nullopt) {
    return fmt::format("it does not fit the problem's own 'input': line {}, column {}: {}",
                       found->line, found->column, found->message);
  }
  for (const auto& [validator, program] : built_) {
    if (validator.only_if_named && !settings.validator_arguments.contains(validator.name)) continue;
    const RunRequest request = validator_request(validator, program, input, settings);
    RunResult run = worker.jury_sandbox().run(request);
    if (accepts(validator.protocol, run)) continue;
    constexpr std::size_t kMostShown = 1000;
    if (run.error_tail.empty()) run.error_tail = read_file(run.output, kMostShown);
    std::string words = fmt::format("the validator {} refused it: {}", validator.name,
                                    describe_failure(run, request.limits));
    if (run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime) throw UserError(words);
    return words;
  }
  return std::nullopt;
}

}  // namespace gauntlet::gen
