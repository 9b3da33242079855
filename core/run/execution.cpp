#include "core/run/execution.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/run/outputs.h"
#include "core/sandbox/sandbox.h"

namespace gauntlet {
namespace {

constexpr const char* kMessageFile = "message";

// The two share the time limit.
RunResult run_two_steps(const RunRequest& whole, Sandbox& sandbox) {
  RunRequest first = whole;
  first.arguments = {"0", kMessageFile};
  first.collect = {kMessageFile};
  RunResult earlier = sandbox.run(first);
  if (!earlier.succeeded()) return earlier;
  RunRequest second{
      .program = whole.program, .arguments = {"1", kMessageFile}, .limits = whole.limits};
  for (const auto& [name, file] : earlier.collected) second.files.push_back({name, file});
  RunResult later = sandbox.run(second);
  later.cpu += earlier.cpu;
  later.memory = std::max(later.memory, earlier.memory);
  if (later.succeeded() && later.cpu > whole.limits.time) later.ending = Ending::kCpuTime;
  return later;
}

}  // namespace

Limits solution_limits(const Problem& problem, const Program& solution, Duration time) {
  constexpr Bytes kLeastMemory = mebibytes(4096);
  Limits limits = problem.limits;
  limits.time = time;
  limits.memory = std::max(limits.memory, kLeastMemory);
  return solution.effective(limits);
}

RunRequest request_for(const Problem& problem, const Program* program, const Test& test,
                       const Limits& limits) {
  RunRequest request{.program = program,
                     .arguments = test.settings.arguments,
                     .limits = limits,
                     .files = test.settings.files};
  if (problem.checker.interactor) return request;
  request.input = test.input;
  if (!problem.input_file.empty()) request.files.push_back({problem.input_file, test.input});
  if (!problem.output_file.empty()) request.collect.push_back(problem.output_file);
  return request;
}

Execution execute(const Problem& problem, const Program& program, const Test& test,
                  const Limits& limits, Sandbox& sandbox) {
  if (is_ready_outputs(program)) {
    const fs::path file = ready_output_for(program, test.name);
    if (!file.empty()) return {.output = file};
    return {.output = "/dev/null", .missing = "has no output file for this test"};
  }
  const RunRequest request = request_for(problem, &program, test, limits);
  const bool has_steps = problem.checker.communication.processes > 1;
  Execution done{has_steps ? run_two_steps(request, sandbox) : sandbox.run(request)};
  const auto written = done.run.collected.find(problem.output_file);
  done.output = written != done.run.collected.end() ? written->second : done.run.output;
  if (done.run.succeeded() && !problem.output_file.empty() && written == done.run.collected.end()) {
    done.missing =
        fmt::format("wrote no file {}{}", problem.output_file,
                    read_file(done.output, 1).empty() ? "" : "; it printed its output instead");
  }
  return done;
}

}  // namespace gauntlet
