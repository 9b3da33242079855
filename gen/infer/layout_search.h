#pragma once

#include <vector>

#include "gen/infer/layout.h"

namespace gauntlet::gen::infer {

// The likeliest layout that fits all samples, none of which is empty. At worst that is
// loosest_layout().
Layout find_layout(const std::vector<Sample>& samples);

// Any number of lines with any number of tokens.
Layout loosest_layout(const std::vector<Sample>& samples);

}  // namespace gauntlet::gen::infer
