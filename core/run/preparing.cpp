#include "core/run/preparing.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "core/run/run_key.h"
#include "core/workers/failure.h"

namespace gauntlet {
namespace {

constexpr Limits kPreparationLimits{std::chrono::seconds(60), mebibytes(4096), mebibytes(1024)};

// The sandbox keeps only the two ends of stderr.
Program with_errors_in_a_file(Program program) {
  program.command.insert(program.command.begin(),
                         {"/bin/sh", "-c", R"(exec "$@" 2>"$0")", kPreparedErrors});
  program.may_fork = true;
  return program;
}

void run_into(const fs::path& folder, const Preparation& run, RunRequest request, Worker& worker) {
  RunResult result = worker.jury_sandbox().run(request);
  for (auto retry = run.retries.begin(); !result.succeeded() && retry != run.retries.end();) {
    request.arguments = *retry++;
    result = worker.jury_sandbox().run(request);
  }
  if (!result.succeeded()) {
    const std::string command =
        run.call.source.path.filename().string() + " " + join(request.arguments, " ");
    throw UserError(run.at, fmt::format("'{}' failed: {}", trim(command),
                                        describe_failure(result, request.limits)));
  }
  result.collected[kPreparedOutput] = result.output;
  for (const auto& [name, file] : result.collected) write_file(folder / name, read_file(file));
}

}  // namespace

std::vector<fs::path> prepare(const std::vector<Preparation>& runs, Host& host) {
  std::vector<Source> sources;
  for (const Preparation& run : runs) {
    if (std::ranges::count(sources, run.call.source) == 0) sources.push_back(run.call.source);
  }
  std::vector<Program> programs(sources.size());
  host.workers.for_each(sources.size(), [&](std::size_t i, Worker& worker) {
    programs[i] = host.toolchains.build_trusted(sources[i], "generator", worker);
  });

  std::vector<fs::path> folders(runs.size());
  Progress progress("generating", runs.size());
  host.workers.for_each(runs.size(), [&](std::size_t i, Worker& worker) {
    const Preparation& run = runs[i];
    Program program = programs[std::ranges::find(sources, run.call.source) - sources.begin()];
    if (run.keeps_errors) program = with_errors_in_a_file(std::move(program));
    RunRequest request{.program = &program,
                       .arguments = run.call.arguments,
                       .limits = program.effective(kPreparationLimits),
                       .input = run.input,
                       .collect = run.files};
    if (run.keeps_errors) request.collect.emplace_back(kPreparedErrors);
    folders[i] = host.cache.entry("data", key_of(request), [&](const fs::path& folder) {
      run_into(folder, run, request, worker);
    });
    progress.advance();
  });
  return folders;
}

void build_ahead(const Problem& problem, Host& host) {
  if (host.workers.size() == 1) return;
  std::vector<const Source*> sources = own_programs(problem);
  // The jury's programs take longest, so the solutions come last and fill the gaps.
  const std::optional<Source>& solution = problem.solution.source;
  if (solution) std::erase(sources, &*solution);
  const std::size_t of_jury = sources.size();
  if (solution) sources.push_back(&*solution);
  for (const KnownSubmission& known : problem.submissions) {
    if (!solution || known.source.path != solution->path) sources.push_back(&known.source);
  }
  host.toolchains.expect_builds(sources.size() - of_jury);
  host.workers.for_each(sources.size(), [&](std::size_t i, Worker& worker) {
    try {
      if (i < of_jury) host.toolchains.build_trusted(*sources[i], "program", worker);
      if (i >= of_jury) build_submission(problem, *sources[i], host.toolchains, worker);
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): the step that needs it will tell
    }
  });
}

}  // namespace gauntlet
