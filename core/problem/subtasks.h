#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

// A scored part of an olympiad task.
struct Subtask {
  std::string name;
  Position at;
  double points = 0;
  Aggregate aggregate = Aggregate::kMin;
  std::vector<std::size_t> tests;  // places in the task's list; other subtasks may have them too
  std::vector<double> worths;      // of those; by default the points, or with kSum an equal share
  std::vector<std::string> needs;  // earlier subtasks that must pass
  bool is_public = false;
};

// Makes the subtasks the problem's groups and scoring. A test is run once, in the group of the
// first subtask that has it, and counts in all.
void set_subtasks(std::vector<TestSource> tests, const std::vector<Subtask>& subtasks,
                  Problem& problem);

// The full names of the tests that count in one of those subtasks.
std::set<std::string> tests_of_subtask(const Problem& problem, const std::string& name);

}  // namespace gauntlet
