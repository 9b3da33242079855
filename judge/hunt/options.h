#pragma once

#include "core/cli/command.h"
#include "judge/hunt/hunt.h"
#include "judge/intake/submission.h"

// What `judge hunt` and `judge harden` share of their command lines.
namespace gauntlet::judge {

// --runs, --for, --include, --language
std::vector<Option> hunt_options();

// Neither field is set if neither option was given.
Budget read_budget(const Arguments& arguments);

// The operands after the first. With `single`, a folder or archive is one program.
std::vector<Submission> read_submissions(const Arguments& arguments, const Problem& problem,
                                         bool single, Host& host);

}  // namespace gauntlet::judge
