#include "core/run/execution.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/sandbox/sandbox.h"

namespace gauntlet {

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
  Execution done{sandbox.run(request_for(problem, &program, test, limits))};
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
