#pragma once

#include "core/cli/command.h"
#include "core/problem/problem.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// `judge harden PROBLEMS.jsonl [PROGRAMS] --jsonl STRONGER`
ExitStatus harden_rows(const Arguments& arguments);

// Writes the row that `problem` came from to --jsonl, if that is given, with one more test.
void write_row_with(const std::string& input, Problem problem, const Arguments& arguments,
                    Host& host);

}  // namespace gauntlet::judge
