#pragma once

#include "core/cli/command.h"
#include "core/host/host.h"
#include "core/load/load.h"
#include "core/suite/suite.h"

namespace gauntlet {

// -j, --no-cache, --no-sandbox, --languages
std::vector<Option> host_options();
HostOptions read_host_options(const Arguments& arguments);

// --time, --memory, --checker, --solution, --input-file, --output-file
std::vector<Option> problem_options();
Overrides read_overrides(const Arguments& arguments);

// --tests, --seed
std::vector<Option> suite_options();
SuiteOptions read_suite_options(const Arguments& arguments);

// The problem that the first operand names, with the overrides applied. No output may then
// replace its files.
Problem load_problem(const Arguments& arguments, Host& host);

}  // namespace gauntlet
