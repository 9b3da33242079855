#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "solve/reference/reference.h"

namespace gauntlet::gen {

// The hash of something that a run can do.
using Feature = std::uint64_t;

inline constexpr std::string_view kAnswerProbe = "answer";

// Small values stand for themselves, and large ones for their order of magnitude.
std::uint64_t bucket_of(std::int64_t value);

// One probe had a value, or two had theirs together; by bucket, and of the first 32 probes.
std::vector<Feature> features_of(const std::vector<solve::Probe>& probes);

// Equal for runs whose probes are all equal.
std::uint64_t signature_of(const std::vector<solve::Probe>& probes);

std::optional<std::int64_t> value_of(const std::vector<solve::Probe>& probes,
                                     std::string_view name);
std::string_view first_token(std::string_view answer);

}  // namespace gauntlet::gen
