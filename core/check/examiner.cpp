#include "core/check/examiner.h"

#include <list>
#include <mutex>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/communication.h"
#include "core/check/crash.h"
#include "core/check/failed_run.h"
#include "core/check/interaction.h"
#include "core/check/jury.h"
#include "core/host/host.h"
#include "core/problem/problem.h"
#include "core/run/building.h"
#include "core/run/execution.h"
#include "core/suite/suite.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostEvidenceBytes = 1 << 20;
constexpr std::size_t kLargestSmallInput = 4 << 10;
// Raise this when an Outcome says more of the same run, so that stored ones are made again.
constexpr const char* kOutcomeVersion = "3";

// One program's turn at one test.
struct Attempt {
  Worker& worker;
  const Program& program;
  Limits limits;
  Evidence* evidence = nullptr;
  Transcript* transcript = nullptr;
};

// Copies of files that a sandbox would take back at its next run.
class Keepsakes {
 public:
  fs::path keep(const fs::path& file) {
    files_.emplace_back().assign(read_file(file));
    return files_.back().path();
  }

 private:
  std::list<MemoryFile> files_;
};

template <typename Usage>
void include_usage(Outcome& outcome, const Usage& usage) {
  outcome.cpu = std::max(outcome.cpu, usage.cpu);
  outcome.wall = std::max(outcome.wall, usage.wall);
  outcome.memory = std::max(outcome.memory, usage.memory);
}

// Whether a failure might be due to the bytes that were dropped from the test's files.
bool deserves_supplied_bytes(const Outcome& outcome, const Test& test) {
  if (!test.as_supplied) return false;
  if (outcome.verdict == Verdict::kAC || outcome.verdict == Verdict::kJE) return false;
  if (test.as_supplied->input == test.input) return outcome.verdict == Verdict::kWA;
  // On a small input, a timeout may be an endless wait for a CR. On a large one it is slowness.
  return outcome.verdict != Verdict::kTLE || fs::file_size(test.input) <= kLargestSmallInput;
}

// `judge` of the test; or of its files as they were supplied, if only those are passed.
template <typename Judge>
Outcome on_either_form(const Test& test, const Judge& judge) {
  Outcome outcome = while_pinned(test.pins, [&] { return judge(test); });
  if (!deserves_supplied_bytes(outcome, test)) return outcome;
  Outcome other = on_either_form(*test.as_supplied, judge);
  return other.verdict == Verdict::kAC ? other : outcome;
}

// The verdict of a conversation, in order of precedence.
Outcome outcome_of(const Conversation& talk, const Outcome& judgement, const Limits& limits) {
  const bool settled = judgement.verdict == Verdict::kJE ||
                       (judgement.verdict == Verdict::kWA && talk.interactor_first);
  if (talk.program.succeeded() || (settled && !talk.interactor_stopped)) return judgement;
  Outcome outcome = failure_of(talk.program, limits);
  if (talk.interactor_stopped && outcome.wall_clock_only) {
    outcome.message += "; if both sides were waiting, the program may not have flushed its output";
  }
  return outcome;
}

}  // namespace

struct Examiner::State {
  State(const Problem& own, Host& shared) : problem(own), host(shared), jury(own.checker, shared) {}

  // Whether the reference's own conversation has to yield the answer.
  bool lacks_answer(const Test& test) const {
    return test.answer.empty() && jury.interactor() && jury.judges_outputs() &&
           problem.solution.source;
  }

  Attempt by_solution(Worker& worker) const {
    const std::lock_guard lock(mutex);
    if (!solution) solution = build_solution(problem, host.toolchains, worker);
    return {worker, *solution, solution_limits(problem, *solution, problem.solution_time)};
  }

  Case case_of(const Test& test, const std::vector<GivenFile>& feedback = {}) const {
    return {test.input, test.answer.empty() ? nothing.path() : test.answer, test.settings,
            feedback};
  }

  // `feedback` is what the jury wrote in earlier passes.
  using Feedback = std::vector<GivenFile>;
  Ruling run_alone(const Attempt& attempt, const Test& test, const Feedback& feedback) const;
  Ruling after_failure(const Attempt& attempt, const Case& test, const RunResult& run,
                       const fs::path& output) const;
  Ruling talk(const Attempt& attempt, const Test& test, const Feedback& feedback) const;
  Ruling talk_to_manager(const Attempt& attempt, const Test& test) const;
  Ruling talk_then_check(const Attempt& attempt, Test test, const Feedback& feedback) const;
  Outcome run_passes(const Attempt& attempt, const Test& first) const;

  fs::path written_by_interactor(const Ruling& ruling, Keepsakes& keepsakes) const {
    const auto file = ruling.files.find(std::string(kInteractorFile));
    return file == ruling.files.end() ? nothing.path() : keepsakes.keep(file->second);
  }

  const Problem& problem;
  Host& host;
  const Jury jury;
  const MemoryFile nothing;
  mutable std::mutex mutex;
  mutable std::optional<Program> solution;
};

Ruling Examiner::State::after_failure(const Attempt& attempt, const Case& test,
                                      const RunResult& run, const fs::path& output) const {
  Ruling failure{failure_of(run, attempt.limits)};
  const bool forgiven = problem.checker.ignore_exit_code && run.ending == Ending::kExited;
  const bool lacks_file = !problem.output_file.empty() && output == run.output;
  if (failure.outcome.verdict != Verdict::kRE || lacks_file ||
      (!forgiven && (problem.checker.interactive() || read_file(output, 1).empty()))) {
    return failure;
  }
  Ruling ruling = jury.judge(attempt.worker, test, output);
  // A wrong output is better explained by the exception that cut it short.
  const bool cut_short = ruling.outcome.verdict == Verdict::kWA && ruling.outcome.near_miss == 0 &&
                         !ruling.outcome.credit && !describe_crash(run).empty();
  if (forgiven && !cut_short) return ruling;
  tell_of_output(failure.outcome, ruling.outcome, run, test.answer, output);
  return failure;
}

Ruling Examiner::State::run_alone(const Attempt& attempt, const Test& test,
                                  const Feedback& feedback) const {
  const auto [run, output, missing] =
      execute(problem, attempt.program, test, attempt.limits, attempt.worker.sandbox());
  if (attempt.evidence != nullptr) attempt.evidence->output = read_file(output, kMostEvidenceBytes);
  if (attempt.transcript != nullptr) {
    attempt.transcript->add(Transcript::kToProgram, read_file(test.input, Transcript::kMostBytes));
    attempt.transcript->add(Transcript::kFromProgram, read_file(output, Transcript::kMostBytes));
  }
  Ruling ruling;
  if (!run.succeeded()) {
    ruling = after_failure(attempt, case_of(test, feedback), run, output);
  } else if (!missing.empty()) {
    ruling.outcome = {.verdict = Verdict::kWA, .message = "the program " + missing};
  } else {
    ruling = jury.judge(attempt.worker, case_of(test, feedback), output);
  }
  if (ruling.outcome.verdict == Verdict::kOLE &&
      mark_of(test.answer).size > attempt.limits.output.count) {
    ruling.outcome = {.verdict = Verdict::kJE,
                      .message = "the answer itself is " + ruling.outcome.message};
  }
  explain_wrong_answer(ruling.outcome, run, attempt.program, attempt.limits);
  include_usage(ruling.outcome, run);
  return ruling;
}

Ruling Examiner::State::talk(const Attempt& attempt, const Test& test,
                             const Feedback& feedback) const {
  const JuryProgram& interactor = *jury.interactor();
  if (interactor.spec.protocol == CheckerProtocol::kCms) return talk_to_manager(attempt, test);
  const auto accepts = [&](const RunResult& run) {
    const Outcome outcome = read_judgement(interactor, run, test.settings);
    return outcome.verdict == Verdict::kAC || outcome.credit > 0 || outcome.points > 0;
  };
  RunRequest request = request_for(problem, &attempt.program, test, attempt.limits);
  const Transcript before = attempt.transcript != nullptr ? *attempt.transcript : Transcript();
  const auto run = [&] {
    if (attempt.transcript != nullptr) *attempt.transcript = before;
    return converse(attempt.worker, request,
                    interactor_request(interactor, case_of(test, feedback)), accepts,
                    attempt.transcript);
  };
  Conversation conversation = run();
  if (conversation.interactor_stopped && conversation.interactor.cpu > attempt.limits.wall() / 5) {
    // The program must not pay for the interactor's own work.
    request.wall = attempt.limits.wall() + interactor.limits.wall();
    conversation = run();
  }
  const Outcome judgement = read_judgement(interactor, conversation.interactor, test.settings);
  if (accepts(conversation.interactor)) conversation.interactor_first = false;
  Ruling ruling{outcome_of(conversation, judgement, attempt.limits),
                std::move(conversation.interactor.collected)};
  explain_wrong_answer(ruling.outcome, conversation.program, attempt.program, attempt.limits);
  include_usage(ruling.outcome, conversation.program);
  return ruling;
}

// With a checker, what the manager prints is not a score but the output to check.
Ruling Examiner::State::talk_to_manager(const Attempt& attempt, const Test& test) const {
  const JuryProgram& manager = *jury.interactor();
  const Conversation conversation =
      communicate(attempt.worker, request_for(problem, &attempt.program, test, attempt.limits),
                  interactor_request(manager, case_of(test)), problem.checker.communication,
                  attempt.transcript);
  const RunResult& own = conversation.interactor;
  const Outcome judgement = own.succeeded() && jury.judges_outputs()
                                ? Outcome{.verdict = Verdict::kAC}
                                : read_judgement(manager, own, test.settings);
  Ruling ruling{outcome_of(conversation, judgement, attempt.limits),
                {{std::string(kInteractorFile), own.output}}};
  include_usage(ruling.outcome, conversation.program);
  return ruling;
}

Ruling Examiner::State::talk_then_check(const Attempt& attempt, Test test,
                                        const Feedback& feedback) const {
  Keepsakes keepsakes;
  if (lacks_answer(test)) {
    const Ruling own = talk(by_solution(attempt.worker), test, feedback);
    if (own.outcome.verdict != Verdict::kAC) {
      return {{.verdict = Verdict::kJE,
               .message = fmt::format("the reference solution gets {}: {}",
                                      to_string(own.outcome.verdict), own.outcome.message)}};
    }
    test.answer = written_by_interactor(own, keepsakes);
  }
  Ruling talked = talk(attempt, test, feedback);
  if (talked.outcome.verdict != Verdict::kAC) return talked;
  Ruling checked =
      jury.judge(attempt.worker, case_of(test, feedback), written_by_interactor(talked, keepsakes));
  include_usage(checked.outcome, talked.outcome);
  return checked;
}

Outcome Examiner::State::run_passes(const Attempt& attempt, const Test& first) const {
  const int most_passes = problem.checker.most_passes;
  Keepsakes carried;
  Feedback feedback;
  Test later;
  Outcome usage;
  for (int pass = 1;; ++pass) {
    const Test& test = pass == 1 ? first : later;
    Ruling ruling = !jury.interactor()      ? run_alone(attempt, test, feedback)
                    : jury.judges_outputs() ? talk_then_check(attempt, test, feedback)
                                            : talk(attempt, test, feedback);
    Outcome& outcome = ruling.outcome;
    if (outcome.verdict == Verdict::kAC && ruling.files.contains(std::string(kNextPassFile)) &&
        pass == most_passes) {
      outcome = {.verdict = Verdict::kJE,
                 .message = fmt::format("the checker asks for pass {}, but the problem allows {}",
                                        pass + 1, most_passes)};
    }
    include_usage(outcome, usage);
    if (outcome.verdict != Verdict::kAC || !ruling.files.contains(std::string(kNextPassFile))) {
      if (most_passes > 1 && outcome.verdict != Verdict::kAC) {
        outcome.message = fmt::format("pass {}: {}", pass, outcome.message);
      }
      return std::move(outcome);
    }
    usage = outcome;
    Keepsakes next;
    later = first;
    feedback.clear();
    for (const auto& [name, file] : ruling.files) {
      if (name == kNextPassFile) {
        later.input = next.keep(file);
      } else {
        feedback.push_back({name, next.keep(file)});
      }
    }
    carried = std::move(next);
    if (attempt.transcript != nullptr) attempt.transcript->start_next_pass();
  }
}

Examiner::Examiner(const Problem& problem, Host& host)
    : state_(std::make_unique<State>(problem, host)) {}

Examiner::~Examiner() = default;

Digest Examiner::key(const Test& test, Scope scope) const {
  const Problem& problem = state_->problem;
  std::vector<std::string> fields = {
      key_of(request_for(problem, nullptr, test, {}), test.pins, scope),
      state_->jury.key({test.input, test.answer, test.settings}, test.pins, scope),
      fmt::format("{} {} {}", kOutcomeVersion, problem.checker.most_passes,
                  problem.checker.ignore_exit_code)};
  if (const auto [processes, fifos] = problem.checker.communication; processes > 1 || fifos) {
    fields.push_back(fmt::format("{} processes {}", processes, fifos));
  }
  if (problem.output_only) fields.push_back(test.name);  // which chooses among ready outputs
  if (state_->lacks_answer(test)) {
    const Attempt own = state_->by_solution(state_->host.workers.first());
    fields.push_back(
        key_of(request_for(problem, &own.program, test, own.limits), test.pins, scope));
  }
  if (test.as_supplied) fields.push_back(key(*test.as_supplied, scope));
  return hash_fields(fields);
}

Outcome Examiner::examine(Worker& worker, const Program& program, const Test& test,
                          const Limits& limits, Evidence* evidence) const {
  return on_either_form(test, [&](const Test& form) {
    Transcript transcript;
    Evidence* const shown = &form == &test ? evidence : nullptr;
    const bool recorded = shown != nullptr && state_->problem.checker.interactive();
    Outcome outcome = state_->run_passes(
        {worker, program, limits, shown, recorded ? &transcript : nullptr}, form);
    if (recorded) shown->transcript = transcript.text();
    return outcome;
  });
}

Outcome Examiner::check(Worker& worker, const Test& test, const fs::path& output) const {
  return on_either_form(test, [&](const Test& form) {
    return state_->jury.judge(worker, state_->case_of(form), output).outcome;
  });
}

}  // namespace gauntlet
