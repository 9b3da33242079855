#include "core/check/examiner.h"

#include <list>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/interaction.h"
#include "core/check/jury.h"
#include "core/host/host.h"
#include "core/problem/problem.h"
#include "core/suite/suite.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostEvidenceBytes = 1 << 20;

// One program's turn at one test.
struct Attempt {
  Worker& worker;
  const Program& program;
  const Limits& limits;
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

// The verdict on a run that did not succeed.
Outcome failure_of(const RunResult& run, const Limits& limits) {
  Outcome outcome{
      .verdict = Verdict::kRE, .message = describe_ending(run, limits), .detail = run.error_tail};
  if (run.ending == Ending::kMemory) outcome.verdict = Verdict::kMLE;
  if (run.ending == Ending::kOutput) outcome.verdict = Verdict::kOLE;
  if (run.ending == Ending::kCpuTime || run.ending == Ending::kWallTime) {
    outcome.verdict = Verdict::kTLE;
    outcome.wall_clock_only = run.ending == Ending::kWallTime && run.cpu <= limits.time;
  }
  return outcome;
}

// A thread can die for lack of memory while its process exits with 0.
void explain_wrong_answer(Outcome& outcome, const RunResult& run, const Attempt& attempt) {
  if (outcome.verdict != Verdict::kWA || !run.succeeded()) return;
  RunResult failed = run;
  if (notice_lack_of_memory(attempt.program, failed)) outcome = failure_of(failed, attempt.limits);
}

template <typename Usage>
void include_usage(Outcome& outcome, const Usage& usage) {
  outcome.cpu = std::max(outcome.cpu, usage.cpu);
  outcome.wall = std::max(outcome.wall, usage.wall);
  outcome.memory = std::max(outcome.memory, usage.memory);
}

RunRequest request_for(const Attempt& attempt, const TestSettings& settings) {
  RunRequest request{
      .program = &attempt.program, .arguments = settings.arguments, .limits = attempt.limits};
  if (!settings.files.empty()) {
    for (const fs::path& file : list_files(settings.files)) {
      request.files.push_back({file.lexically_relative(settings.files).string(), file});
    }
  }
  return request;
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
  State(const Problem& problem, Host& host)
      : toolchains(host.toolchains),
        jury(problem.checker, host),
        most_passes(problem.checker.most_passes),
        input_file(problem.input_file),
        output_file(problem.output_file),
        solution_limits(problem.limits) {
    solution_limits.time = problem.solution_time;
    solution_limits.memory = std::max(problem.limits.memory, problem.checker.limits.memory);
    if (jury.interactor() && jury.judges_outputs()) solution = problem.solution.source;
    key = hash_fields({jury.key(), std::to_string(most_passes), input_file, output_file,
                       solution ? hash_tree(solution->path) : ""});
  }

  Case case_of(const Test& test) const {
    return {test.input, test.answer.empty() ? nothing.path() : test.answer, test.settings};
  }

  Ruling run_alone(const Attempt& attempt, const Case& test) const;
  Ruling talk(const Attempt& attempt, const Case& test) const;
  Ruling talk_then_check(const Attempt& attempt, Case test) const;
  Outcome run_passes(const Attempt& attempt, Case test) const;

  fs::path written_by_interactor(const Ruling& ruling, Keepsakes& keepsakes) const {
    const auto file = ruling.files.find(std::string(kInteractorFile));
    return file == ruling.files.end() ? nothing.path() : keepsakes.keep(file->second);
  }

  Toolchains& toolchains;
  const Jury jury;
  const int most_passes;
  const std::string input_file;
  const std::string output_file;
  const MemoryFile nothing;
  std::optional<Source> solution;  // if its own conversation has to yield a missing answer
  Limits solution_limits;
  Digest key;
};

Ruling Examiner::State::run_alone(const Attempt& attempt, const Case& test) const {
  RunRequest request = request_for(attempt, test.settings);
  request.input = test.input;
  if (!input_file.empty()) request.files.push_back({input_file, test.input});
  if (!output_file.empty()) request.collect.push_back(output_file);
  const RunResult run = attempt.worker.sandbox().run(request);

  const auto written = run.collected.find(output_file);
  const fs::path& output = written != run.collected.end() ? written->second : run.output;
  if (attempt.evidence != nullptr) attempt.evidence->output = read_file(output, kMostEvidenceBytes);
  if (attempt.transcript != nullptr) {
    attempt.transcript->add(Transcript::kToProgram, read_file(test.input, Transcript::kMostBytes));
    attempt.transcript->add(Transcript::kFromProgram, read_file(output, Transcript::kMostBytes));
  }
  Ruling ruling;
  if (!run.succeeded()) {
    ruling.outcome = failure_of(run, attempt.limits);
  } else if (!output_file.empty() && written == run.collected.end()) {
    ruling.outcome.verdict = Verdict::kWA;
    ruling.outcome.message =
        fmt::format("the program wrote no file {}{}", output_file,
                    read_file(run.output, 1).empty() ? "" : "; it printed its output instead");
  } else {
    ruling = jury.judge(attempt.worker, test, output);
  }
  explain_wrong_answer(ruling.outcome, run, attempt);
  include_usage(ruling.outcome, run);
  return ruling;
}

Ruling Examiner::State::talk(const Attempt& attempt, const Case& test) const {
  const JuryProgram& interactor = *jury.interactor();
  const auto accepts = [&](const RunResult& run) {
    const Outcome outcome = read_judgement(interactor, run, test.settings);
    return outcome.verdict == Verdict::kAC || outcome.credit > 0 || outcome.points > 0;
  };
  RunRequest request = request_for(attempt, test.settings);
  const Transcript before = attempt.transcript != nullptr ? *attempt.transcript : Transcript();
  const auto run = [&] {
    if (attempt.transcript != nullptr) *attempt.transcript = before;
    return converse(attempt.worker, request, interactor_request(interactor, test), accepts,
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
  explain_wrong_answer(ruling.outcome, conversation.program, attempt);
  include_usage(ruling.outcome, conversation.program);
  return ruling;
}

Ruling Examiner::State::talk_then_check(const Attempt& attempt, Case test) const {
  Keepsakes keepsakes;
  if (solution && test.answer == nothing.path()) {
    const Program reference = toolchains.build_trusted(*solution, "solution", attempt.worker);
    const Ruling own =
        talk({attempt.worker, reference, reference.effective(solution_limits)}, test);
    if (own.outcome.verdict != Verdict::kAC) {
      return {{.verdict = Verdict::kJE,
               .message = fmt::format("the reference solution gets {}: {}",
                                      to_string(own.outcome.verdict), own.outcome.message)}};
    }
    test.answer = written_by_interactor(own, keepsakes);
  }
  Ruling talked = talk(attempt, test);
  if (talked.outcome.verdict != Verdict::kAC) return talked;
  Ruling checked = jury.judge(attempt.worker, test, written_by_interactor(talked, keepsakes));
  include_usage(checked.outcome, talked.outcome);
  return checked;
}

Outcome Examiner::State::run_passes(const Attempt& attempt, Case test) const {
  Keepsakes carried;
  Outcome usage;
  for (int pass = 1;; ++pass) {
    Ruling ruling = !jury.interactor()      ? run_alone(attempt, test)
                    : jury.judges_outputs() ? talk_then_check(attempt, test)
                                            : talk(attempt, test);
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
    test.feedback.clear();
    for (const auto& [name, file] : ruling.files) {
      if (name == kNextPassFile) {
        test.input = next.keep(file);
      } else {
        test.feedback.push_back({name, next.keep(file)});
      }
    }
    carried = std::move(next);
    if (attempt.transcript != nullptr) attempt.transcript->start_next_pass();
  }
}

Examiner::Examiner(const Problem& problem, Host& host)
    : state_(std::make_unique<State>(problem, host)) {}

Examiner::~Examiner() = default;

const Digest& Examiner::key() const { return state_->key; }

Outcome Examiner::examine(Worker& worker, const Program& program, const Test& test,
                          const Limits& limits, Evidence* evidence) const {
  Transcript transcript;
  const bool recorded =
      evidence != nullptr && (state_->jury.interactor() || state_->most_passes > 1);
  Outcome outcome = state_->run_passes(
      {worker, program, limits, evidence, recorded ? &transcript : nullptr}, state_->case_of(test));
  if (recorded) evidence->transcript = transcript.text();
  return outcome;
}

Outcome Examiner::check(Worker& worker, const Test& test, const fs::path& output) const {
  return state_->jury.judge(worker, state_->case_of(test), output).outcome;
}

}  // namespace gauntlet
