#pragma once

#include <cstdint>
#include <vector>

#include "solve/reference/reference.h"

namespace gauntlet::gen {

// Something that a run did: one probe had a value, or two probes had theirs together. Large values
// count by their order of magnitude. Features are hashed, so a few share a number.
using Feature = std::uint32_t;

constexpr Feature kFeatureCount = 1 << 18;

// Of the first 32 probes.
std::vector<Feature> features_of(const std::vector<solve::Probe>& probes);

// Equal for runs whose probes are all equal.
std::uint64_t signature_of(const std::vector<solve::Probe>& probes);

}  // namespace gauntlet::gen
