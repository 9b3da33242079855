#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

// The input of a test that is this block of Python.
std::string assertions_input(const std::string& block);

// A problem file's `function`: a name, or `true` if tests only assert.
FunctionTests read_function(const Node& node);
// The tests of a group's `calls` and `asserts`.
std::vector<TestSource> read_function_tests(const Node& group, const Problem& problem);

// Refuses a test that is neither calls nor assertions, and makes the checker compare values. Call
// it after the overrides.
void settle_function_tests(Problem& problem);

}  // namespace gauntlet
