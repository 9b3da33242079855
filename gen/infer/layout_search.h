#pragma once

#include <vector>

#include "gen/infer/layout.h"

namespace gauntlet::gen::infer {

// The likeliest layout that fits all samples, none of which is empty. At worst that is
// loosest_layout().
Layout find_layout(const Samples& samples);

// The samples that fit the likeliest layout of a few typical ones.
Samples typical_samples(const Samples& samples);

// Any number of lines with any number of tokens.
Layout loosest_layout(const Samples& samples);

}  // namespace gauntlet::gen::infer
