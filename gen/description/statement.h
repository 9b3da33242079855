#pragma once

#include <string>

#include "core/problem/problem.h"

namespace gauntlet::gen {

// The Input section of a statement in Markdown, with its constraints and subtasks. The problem must
// have an `input`.
std::string input_statement(const Problem& problem);

}  // namespace gauntlet::gen
