// The programs in sol/, and task-maker's `@check-` comments on what each should get.
#include <fnmatch.h>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/load/cms/task.h"

namespace gauntlet::cms {
namespace {

std::optional<Requirement> requirement_for(const std::string& check) {
  using enum Verdict;
  const std::map<std::string, Requirement> meanings = {
      {"accepted", {.permitted = {kAC}}},
      {"partial-score", {.permitted = {kAC}, .permits_partial = true, .requires_partial = true}},
      {"wrong-answer", {.required = {kWA}}},
      {"time-limit-exceeded", {.required = {kTLE}}},
      {"wall-time-limit-exceeded", {.required = {kTLE}}},
      {"memory-limit-exceeded", {.required = {kMLE}}},
      {"runtime-error", {.required = {kRE, kOLE}}},
      {"zero", {.required = {kWA, kTLE, kMLE, kOLE, kRE}}}};
  return meanings.contains(check) ? std::optional(meanings.at(check)) : std::nullopt;
}

std::vector<Requirement> read_checks(const fs::path& file, const Problem& problem) {
  constexpr std::string_view kMark = "@check-";
  std::vector<Requirement> requirements;
  Position at{file.string(), 0, 1};
  for (const std::string& line : split_lines(read_file(file))) {
    ++at.line;
    const std::size_t mark = line.find(kMark);
    const std::size_t colon = line.find(':', mark);
    if (colon == std::string::npos) continue;
    const std::string check = line.substr(mark + kMark.size(), colon - mark - kMark.size());
    std::optional<Requirement> requirement = requirement_for(check);
    if (!requirement)
      throw UserError(at, fmt::format("there is no check '{}'", printable_line(check)));
    for (const std::string& pattern : split_words(line.substr(colon + 1))) {
      for (const Group& group : problem.groups) {
        if (::fnmatch(pattern.c_str(), group.name.c_str(), 0) != 0) continue;
        requirement->tests = group.name;
        requirement->members = tests_of_subtask(problem, group.name);
        requirements.push_back(*requirement);
      }
    }
  }
  return requirements;
}

}  // namespace

void read_solutions(const Task& task, Problem& problem) {
  if (!fs::is_directory(task.folder / "sol")) return;
  const std::optional<Source>& official = problem.solution.source;
  std::vector<std::string> unlabelled;
  for (const fs::path& file : list_folder(task.folder / "sol")) {
    const std::string stem = file.stem().string();
    if (!fs::is_regular_file(file) || stem == "grader" || stem == "stub" ||
        !task.host.toolchains.language_of(file))
      continue;
    const std::string name = "sol/" + file.filename().string();
    if (official && fs::equivalent(official->path, file)) {
      if (file != official->path) continue;
      const Requirement all{.permitted = {Verdict::kAC}, .permits_partial = problem.output_only};
      problem.submissions.push_back(
          {name, *official, {.label = "accepted", .requirements = {all}}});
    } else if (std::vector<Requirement> checks = read_checks(file, problem); !checks.empty()) {
      problem.submissions.push_back(
          {name, {.path = file}, {.label = "checked", .requirements = std::move(checks)}});
    } else if (!stem.starts_with("template")) {
      unlabelled.push_back(name);
    }
  }
  if (unlabelled.empty()) return;
  problem.rules.notes.push_back("left out, as nothing says what they should get: " +
                                join(unlabelled, ", "));
}

}  // namespace gauntlet::cms
