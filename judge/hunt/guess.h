#pragma once

#include <string>
#include <vector>

#include "core/load/load.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// Whether a hunt's PROBLEM is just one input, rather than anything that load_problem() reads.
bool is_sample(const fs::path& path);

// A problem of that one input, with no description yet. Without a solution it is a UserError.
Problem problem_of_sample(const fs::path& sample, const Overrides& overrides);

// Gives the problem a description, inferred from its smallest inputs and from `more`. Returns the
// bounds that were guessed, for people.
std::vector<std::string> guess_description(Problem& problem, const std::vector<fs::path>& more,
                                           Host& host);

}  // namespace gauntlet::judge
