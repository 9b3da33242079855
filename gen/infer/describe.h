#pragma once

#include <vector>

#include "gen/infer/infer.h"
#include "gen/infer/layout.h"

namespace gauntlet::gen::infer {

// Names the values of a matched layout and guesses their kinds, bounds and relations.
Inference describe(const Layout& layout, const std::vector<Sample>& samples);

}  // namespace gauntlet::gen::infer
