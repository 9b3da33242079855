#include "core/load/groups.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/pairing.h"
#include "core/problem/function_tests.h"
#include "core/problem/programs.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t kMostTests = 100'000;

std::vector<TestSource> read_files(const Node& node, const fs::path& folder) {
  const fs::path path = existing_path(node, folder);
  if (fs::is_directory(path)) {
    std::vector<TestSource> tests = pair_tests(path);
    if (tests.empty()) node.fail(fmt::format("{} holds no inputs, such as 1.in", path.string()));
    return tests;
  }
  TestSource test{.name = path.stem().string(), .input = path};
  for (const char* extension : {".out", ".OUT", ".ans", ".ANS"}) {
    const fs::path answer = fs::path(path).replace_extension(extension);
    if (answer != path && fs::exists(answer)) test.answer = answer;
  }
  return {test};
}

void check_name(const Node& group) {
  const std::string& name = group.key;
  if (name.empty() || name.size() > 100 || name.starts_with('.') || name == "manifest.json" ||
      name.find_first_of("/\\") != std::string::npos || printable_line(name) != name) {
    group.fail_at_key(
        fmt::format("'{}' cannot name a group, because it cannot name a folder", name));
  }
}

Group read_group(const Node& node, const Problem& problem,
                 const std::vector<std::string>& earlier) {
  check_name(node);
  const std::vector<std::string> steering = {"with",    "auto", "maximize",
                                             "explore", "runs", "input"};
  std::vector<std::string> recipe = steering;
  recipe.insert(recipe.end(), {"count", "require", "where"});
  std::vector<std::string> keys = recipe;
  keys.insert(keys.end(),
              {"files", "calls", "asserts", "run", "public", "points", "score", "needs"});
  node.allow_keys(keys);

  Group group{.name = node.key, .at = node.key_at, .recipe = Node::map(node.at)};
  group.scoring = read_group_scoring(node, earlier);
  if (const Node* is_public = node.find("public")) group.is_public = is_public->as_bool();
  const Node* count = node.find("count");
  const std::uint64_t tests = count != nullptr ? count->as_count() : 1;
  if (tests > kMostTests) count->fail(fmt::format("a group holds at most {} tests", kMostTests));

  const Node* files = node.find("files");
  const Node* run = node.find("run");
  group.tests = read_function_tests(node, problem);
  group.described =
      run == nullptr && ((files == nullptr && group.tests.empty()) || count != nullptr);
  for (const Node& entry : node.entries()) {
    if (std::count(recipe.begin(), recipe.end(), entry.key) > 0) group.recipe.set(entry.key, entry);
    if (std::count(steering.begin(), steering.end(), entry.key) == 0) continue;
    if (run != nullptr) {
      entry.fail_at_key(fmt::format("'{}' cannot steer the program of 'run'", entry.key));
    }
    group.described = true;
  }
  if (!problem.input && (group.described || node.find("require") != nullptr)) {
    node.fail_at_key(fmt::format("group '{}' needs the problem's 'input' description", node.key));
  }

  if (files != nullptr) {
    for (const Node& path : files->as_list()) {
      const std::vector<TestSource> found = read_files(path, problem.folder);
      group.tests.insert(group.tests.end(), found.begin(), found.end());
    }
  }
  if (run != nullptr) {
    const Invocation generator = read_invocation(*run, problem.folder);
    for (std::uint64_t i = 1; i <= tests; ++i) {
      group.tests.push_back({.name = fmt::format("{:02}", i), .generator = generator});
    }
  }
  return group;
}

}  // namespace

std::vector<Group> read_groups(const Node* tests, const Problem& problem) {
  std::vector<Group> groups;
  std::vector<std::string> names;
  if (tests != nullptr) {
    for (const Node& node : tests->entries()) {
      groups.push_back(read_group(node, problem, names));
      names.push_back(node.key);
    }
    if (groups.empty()) tests->fail("'tests' names no group; leave it out for the default suite");
  } else if (problem.input) {
    const Position& at = problem.input->key_at;
    groups.push_back({.name = "auto", .at = at, .recipe = Node::map(at), .described = true});
  }

  if (!fs::is_directory(problem.kept_folder)) return groups;
  Group kept{.name = "kept", .at = {problem.kept_folder.string()}};
  kept.tests = pair_tests(problem.kept_folder);
  // A search on time or memory saves its finds here too, but they stay in its own group.
  for (const Group& group : groups) {
    const Node* goal = group.cost_goal();
    if (goal == nullptr || goal->items.empty()) continue;
    const std::string prefix = fmt::format("{}-{}-", group.name, goal->items[0].key);
    std::erase_if(kept.tests,
                  [&](const TestSource& test) { return test.name.starts_with(prefix); });
  }
  if (kept.tests.empty()) return groups;
  if (const Node* own = tests != nullptr ? tests->find("kept") : nullptr) {
    own->fail_at_key(fmt::format("the group 'kept' is the tests in {}; rename this one",
                                 problem.kept_folder.string()));
  }
  groups.push_back(std::move(kept));
  return groups;
}

}  // namespace gauntlet
