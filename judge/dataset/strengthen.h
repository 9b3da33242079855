#pragma once

#include "core/cli/command.h"
#include "core/load/text_tests.h"

namespace gauntlet::judge {

// The row at `index` with these inputs and answers as further tests. It is in our own form, and
// keeps those of its keys that hold no tests.
std::string row_with_tests(const ProblemRows& rows, std::size_t index, const Overrides& overrides,
                           const std::vector<std::pair<std::string, std::string>>& tests);

// `judge harden PROBLEMS.jsonl [PROGRAMS] --jsonl STRONGER`
ExitStatus harden_rows(const Arguments& arguments);

}  // namespace gauntlet::judge
