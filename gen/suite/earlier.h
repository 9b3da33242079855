#pragma once

#include <vector>

#include "gen/suite/drafting.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::gen {

// The default suite that release 0.2.0 wrote for this group into a --tests folder, if it still
// fits the problem. No later release can make it again, and people may have been graded on it, so
// it stays until its folder is deleted. One that has lost only some of its files is a UserError.
std::vector<TestRecord> earlier_default_suite(const Problem& problem, const Drafter& drafter,
                                              Host& host);

}  // namespace gauntlet::gen
