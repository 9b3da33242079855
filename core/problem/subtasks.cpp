#include "core/problem/subtasks.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet {
namespace {

void check_subtask(const Subtask& subtask, const std::set<std::string>& earlier) {
  const std::string& name = subtask.name;
  const auto fail = [&](std::string_view fault) {
    throw UserError(subtask.at, fmt::format("the subtask '{}' {}", printable_line(name), fault));
  };
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos ||
      name == "manifest.json" || printable_line(name) != name) {
    fail("has a name that cannot name a folder");
  }
  if (earlier.contains(name)) fail("comes twice");
  if (subtask.points < 0) fail("has negative points");
  if (subtask.tests.empty() && subtask.points > 0) fail("has points but no tests");
  for (const std::string& need : subtask.needs) {
    if (!earlier.contains(need)) fail(fmt::format("needs '{}', which does not come earlier", need));
  }
}

double worth_in(const Subtask& subtask, std::size_t place) {
  if (!subtask.worths.empty()) return subtask.worths.at(place);
  const std::size_t shares = subtask.aggregate == Aggregate::kSum ? subtask.tests.size() : 1;
  return subtask.points / static_cast<double>(shares);
}

// Returns its full name.
std::string adopt(TestSource test, Group& group, std::set<std::string>& taken) {
  std::ranges::replace(test.name, '/', '_');
  const std::string own = test.name;
  for (int copy = 2; !taken.insert(group.test_name(test.name)).second; ++copy) {
    test.name = fmt::format("{}-{}", own, copy);
  }
  return group.test_name(group.tests.emplace_back(std::move(test)).name);
}

}  // namespace

void set_subtasks(std::vector<TestSource> tests, const std::vector<Subtask>& subtasks,
                  Problem& problem) {
  ScoreNode root{.name = "/", .worth = 0};
  std::vector<std::string> names(tests.size());
  std::set<std::string> taken;
  std::set<std::string> earlier;
  for (const Subtask& subtask : subtasks) {
    check_subtask(subtask, earlier);
    earlier.insert(subtask.name);
    if (subtask.tests.empty()) continue;
    Group& group = problem.groups.emplace_back(
        Group{.name = subtask.name, .at = subtask.at, .is_public = subtask.is_public});
    ScoreNode node{.name = subtask.name,
                   .worth = subtask.points,
                   .aggregate = subtask.aggregate,
                   .needs = subtask.needs};
    for (const std::size_t test : subtask.tests) {
      if (names.at(test).empty()) names[test] = adopt(std::move(tests[test]), group, taken);
      node.parts.push_back(
          {.name = names[test], .is_test = true, .worth = worth_in(subtask, node.parts.size())});
    }
    *root.worth += subtask.points;
    root.parts.push_back(std::move(node));
  }
  if (root.parts.empty()) throw UserError(Position{problem.folder.string()}, "there are no tests");
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (!names[test].empty()) continue;
    problem.rules.notes.push_back(
        fmt::format("the test {} is left out: it is in no subtask", tests[test].name));
  }
  problem.scoring.percentage = root.worth == 0;
  problem.scoring.tree = std::move(root);
}

std::set<std::string> tests_of_subtask(const Problem& problem, const std::string& name) {
  std::set<std::string> tests;
  for (const ScoreNode& subtask : problem.scoring.tree.value().parts) {
    if (subtask.name != name) continue;
    for (const ScoreNode& test : subtask.parts) tests.insert(test.name);
  }
  return tests;
}

}  // namespace gauntlet
