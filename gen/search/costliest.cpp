#include "gen/search/costliest.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/problem/programs.h"
#include "core/run/building.h"
#include "core/run/execution.h"
#include "core/suite/suite.h"
#include "gen/search/climb.h"
#include "gen/search/oracle.h"

namespace gauntlet::gen {
namespace {

// Far enough past a limit that the program fails on a somewhat faster machine too.
constexpr int kLimitFactor = 2;

// By its name among the problem's submissions, or by its path.
Source find_submission(const Problem& problem, const Node& node) {
  for (const KnownSubmission& known : problem.submissions) {
    if (known.name == node.as_text()) return known.source;
  }
  return read_program(node, problem.folder);
}

std::vector<Input> search(const Problem& problem, const Group& group, const Node& goal,
                          const InputSpace& space, const SearchEffort& effort, Host& host) {
  const Program program = build_needed(problem, find_submission(problem, goal), "submission",
                                       host.toolchains, host.workers.first());
  const Oracle oracle(problem, Oracle::Asks::kValidators, host, &group);
  const bool timed = goal.key == "time";
  Limits limits = program.effective(problem.limits);
  limits.time *= kLimitFactor;
  limits.memory.count *= kLimitFactor;

  // An interactive program cannot run without its partner; any other needs no answer to be timed.
  std::optional<Examiner> examiner;
  if (problem.checker.interactive()) examiner.emplace(problem, host);
  const auto measure = [&](Worker& worker, const Test& test) -> std::pair<Duration, Bytes> {
    if (examiner) {
      const Outcome outcome = examiner->examine(worker, program, test, limits);
      return {outcome.cpu, outcome.memory};
    }
    const RunResult run = execute(problem, program, test, limits, worker.sandbox()).run;
    return {run.cpu, run.memory};
  };

  Objective objective;
  objective.enough = timed ? limits.time.count() : static_cast<std::int64_t>(limits.memory.count);
  objective.score = [&](Worker& worker, const Input& input) -> std::optional<Score> {
    if (!oracle.validate(worker, input).ready()) return std::nullopt;
    const auto [cpu, memory] =
        measure(worker, HeldTest(usual_settings(problem)).hold(input.text()));
    return Score{timed ? cpu.count() : static_cast<std::int64_t>(memory.count)};
  };
  return climb(space, objective, effort, host.workers);
}

}  // namespace

std::vector<TestSource> find_costliest(const Problem& problem, const Group& group,
                                       const InputSpace& space, const SearchEffort& effort,
                                       Host& host) {
  const Node& maximize = group.recipe.get("maximize");
  maximize.allow_keys({"time", "memory"});
  if (maximize.entries().size() != 1) maximize.fail("expected {time: FILE} or {memory: FILE}");
  const Node& goal = maximize.entries().front();
  const auto stem = [&](std::size_t i) { return fmt::format("{}-{:02}", goal.key, i + 1); };
  const auto file = [&](std::size_t i) {
    return problem.kept_folder / fmt::format("{}-{}.in", group.name, stem(i));
  };

  std::vector<TestSource> finds;
  for (std::size_t i = 0; i < effort.count; ++i) {
    if (fs::exists(file(i))) finds.push_back({stem(i), file(i)});
  }
  if (!finds.empty()) return finds;

  for (const Input& input : search(problem, group, goal, space, effort, host)) {
    const fs::path saved = file(finds.size());
    write_file(saved, input.text());
    note(fmt::format("saved {}; delete it to search again", saved.string()));
    finds.push_back({stem(finds.size()), saved});
  }
  return finds;
}

}  // namespace gauntlet::gen
