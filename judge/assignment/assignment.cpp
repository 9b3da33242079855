#include "judge/assignment/assignment.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/config/yaml.h"
#include "core/problem/programs.h"

namespace gauntlet::judge {
namespace {

constexpr std::uint64_t kFormat = 1;

std::optional<Node> read_assignment_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  if (!fs::is_regular_file(path) || (extension != ".yaml" && extension != ".yml"))
    return std::nullopt;
  const Node root = load_yaml(path, Nulls::kAllow);
  if (!root.is_map() || root.find("problems") == nullptr) return std::nullopt;
  return load_yaml(path);
}

fs::path locate(const Node& name, const fs::path& folder) {
  fs::path beside =
      fs::path(name.as_text()).is_absolute() ? name.as_text() : folder / name.as_text();
  if (fs::exists(beside)) return beside;
  if (!fs::exists(name.as_text())) {
    try {
      return locate_problem(name.as_text());
    } catch (const UserError&) {
      // It is not a bundled problem either.
    }
  }
  name.fail("there is no problem at " + beside.string());
}

// Without `match`, the problem A.yaml takes A.cpp, A.py or the folder A.
std::vector<std::string> default_patterns(const fs::path& problem) {
  const fs::path path = fs::canonical(problem);
  const std::string stem = fs::is_directory(path) ? path.filename().string()
                           : is_archive(path)     ? archive_stem(path)
                                                  : path.stem().string();
  return {stem, stem + ".*"};
}

std::vector<std::string> read_patterns(const Node& match) {
  std::vector<std::string> patterns = match.as_texts();
  for (std::string& pattern : patterns) {
    if (pattern.ends_with('/')) pattern.pop_back();
  }
  if (patterns.empty() || std::ranges::count(patterns, "") > 0) match.fail("a pattern is missing");
  return patterns;
}

Task read_task(const Node& item, const fs::path& folder, bool alone, const Overrides& overrides,
               Host& host) {
  Node keys = item;
  if (item.is_scalar()) {
    keys = Node::map(item.at);
    keys.set("problem", item);
  }
  keys.allow_keys({"problem", "name", "match", "points"});
  const fs::path path = locate(keys.get("problem"), folder);
  Task task{load_problem(path, overrides, host)};
  if (const Node* name = keys.find("name")) task.problem.name = name->as_text();
  if (const Node* match = keys.find("match")) {
    task.match.patterns = read_patterns(*match);
  } else if (!alone) {
    task.match.patterns = default_patterns(path);
  }
  if (const Node* points = keys.find("points")) {
    task.points = points->as_number();
    if (*task.points < 0) points->fail("points cannot be negative");
  }
  return task;
}

Assignment read_assignment(const Node& root, const fs::path& file, const Overrides& overrides,
                           Host& host) {
  if (const Node* format = root.find("format"); format != nullptr && format->as_count() > kFormat) {
    format->fail(
        fmt::format("format {} is newer than this version of Gauntlet reads", format->as_count()));
  }
  for (const char* key : {"matrix", "baseline"}) {
    if (const Node* node = root.find(key))
      node->fail_at_key("this is a sweep; run it with 'judge sweep'");
  }
  root.allow_keys({"format", "name", "problems", "late", "overrides"});
  const Node* name = root.find("name");
  Assignment assignment{name != nullptr ? name->as_text() : file.stem().string()};
  if (const Node* late = root.find("late")) assignment.late = read_late_policy(*late);
  if (const Node* path = root.find("overrides")) {
    assignment.overrides = existing_path(*path, file.parent_path());
  }
  const std::vector<Node> items = root.get("problems").as_list();
  if (items.empty()) root.get("problems").fail("there are no problems");
  for (const Node& item : items) {
    Task task = read_task(item, file.parent_path(), items.size() == 1, overrides, host);
    const std::string own_name = task.problem.name;
    const auto is_namesake = [&](const Task& other) {
      return other.problem.name == task.problem.name;
    };
    for (int copy = 2; std::ranges::any_of(assignment.tasks, is_namesake); ++copy) {
      task.problem.name = fmt::format("{} ({})", own_name, copy);
    }
    const std::vector<std::string>& patterns = task.match.patterns;
    for (Task& other : assignment.tasks) {
      other.match.others.insert(other.match.others.end(), patterns.begin(), patterns.end());
      task.match.others.insert(task.match.others.end(), other.match.patterns.begin(),
                               other.match.patterns.end());
    }
    assignment.tasks.push_back(std::move(task));
  }
  return assignment;
}

}  // namespace

Assignment load_assignment(const std::string& argument, const Overrides& overrides, Host& host) {
  const fs::path path = locate_problem(argument);
  if (const std::optional<Node> root = read_assignment_file(path)) {
    return read_assignment(*root, path, overrides, host);
  }
  Task task{load_problem(path, overrides, host)};
  return {task.problem.name, {task}};
}

void scale_scores(const Task& task, Results& results) {
  if (!task.points) return;
  const double most = results.max_score.value_or(0);
  if (most <= 0) {
    results.warnings.push_back(
        results.problem + " has no highest score, so its scores were not scaled to its points");
    return;
  }
  const auto scale = [&](std::optional<double>& score) {
    // Rounding keeps 70% of 30 points from being 20.999999999999996.
    if (score) score = std::round(*score / most * *task.points * 1e9) / 1e9;
  };
  results.max_score = task.points;
  for (GroupInfo& group : results.groups) scale(group.max_score);
  for (SubmissionResult& submission : results.submissions) {
    scale(submission.score);
    for (GroupResult& group : submission.groups) scale(group.score);
  }
}

}  // namespace gauntlet::judge
