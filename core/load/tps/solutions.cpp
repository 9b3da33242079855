// The verdicts of solutions.json or, in an export, of the folders below solutions/.
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/host/host.h"
#include "core/load/tps/task.h"
#include "core/problem/package_files.h"
#include "core/problem/programs.h"
#include "core/problem/subtasks.h"

namespace gauntlet::tps {
namespace {

// TPS does not tell a lack of memory from a crash.
std::optional<Requirement> meaning_of(const std::string& verdict) {
  using enum Verdict;
  const std::map<std::string, Requirement> meanings = {
      {"model_solution", {.permitted = {kAC}}},
      {"correct", {.permitted = {kAC}}},
      {"incorrect", {.required = {kWA}}},
      {"partially_correct", {.requires_partial = true}},
      {"time_limit", {.required = {kTLE}}},
      {"memory_limit", {.required = {kMLE, kRE}}},
      {"runtime_error", {.required = {kRE, kMLE}}},
      {"time_limit_and_runtime_error", {.required = {kTLE, kRE, kMLE}}},
      {"failed", {.required = {kWA, kTLE, kMLE, kOLE, kRE}}}};
  return meanings.contains(verdict) ? std::optional(meanings.at(verdict)) : std::nullopt;
}

// A right solution passes every subtask without an exception; a wrong one need fail only somewhere.
std::vector<Requirement> requirements_of(Requirement usual, const Node* exceptions,
                                         const Problem& problem) {
  usual.permits_partial = problem.output_only;
  if (exceptions == nullptr || exceptions->items.empty()) return {usual};
  std::vector<Requirement> requirements;
  bool is_anywhere_usual = false;
  for (const Group& group : problem.groups) {
    const Node* own = exceptions->find(group.name);
    is_anywhere_usual |= own == nullptr;
    std::optional<Requirement> requirement = own != nullptr ? meaning_of(own->as_text()) : usual;
    if (!requirement || (own == nullptr && usual.permitted.empty())) continue;
    requirement->tests = group.name;
    requirement->members = tests_of_subtask(problem, group.name);
    requirements.push_back(std::move(*requirement));
  }
  if (usual.permitted.empty() && is_anywhere_usual) requirements.push_back(usual);
  return requirements;
}

void add_solution(const fs::path& file, const std::string& verdict, const Node* exceptions,
                  Problem& problem) {
  const std::string name = file.lexically_relative(problem.folder).string();
  const std::optional<Requirement> usual = meaning_of(verdict);
  if (!usual || !fs::is_regular_file(file)) {
    problem.rules.notes.push_back(
        fmt::format("{} is left out: {}", name,
                    usual ? "there is no such file" : "its verdict is '" + verdict + "'"));
    return;
  }
  const bool is_model = verdict == "model_solution";
  const Source source = is_model ? own_program(file) : Source{.path = file};
  problem.submissions.push_back(
      {name,
       source,
       {.label = verdict, .requirements = requirements_of(*usual, exceptions, problem)}});
  if (is_model) problem.solution.source = source;
}

}  // namespace

void read_solutions(Problem& problem, Host& host) {
  if (const fs::path file = problem.folder / "solutions.json"; fs::exists(file)) {
    const Node solutions = load_json(file);
    for (const Node& node : solutions.entries()) {
      const Node* verdict = value_of(node, "verdict");
      add_solution(problem.folder / "solution" / fs::path(node.key).filename(),
                   verdict != nullptr ? verdict->as_text() : "", value_of(node, "except"), problem);
    }
  } else if (fs::is_directory(problem.folder / "solutions")) {
    for (const fs::path& path : list_files(problem.folder / "solutions")) {
      if (!host.toolchains.language_of(path)) continue;
      add_solution(path, path.parent_path().filename().string(), nullptr, problem);
    }
  }
}

}  // namespace gauntlet::tps
