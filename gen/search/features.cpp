#include "gen/search/features.h"

#include <algorithm>
#include <bit>

#include "core/base/text.h"
#include "gen/random/rng.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostProbes = 32;
constexpr std::uint64_t kLargestExact = 20;

}  // namespace

std::uint64_t bucket_of(std::int64_t value) {
  const auto magnitude = static_cast<std::uint64_t>(value < 0 ? -Int{value} : Int{value});
  const std::uint64_t bucket =
      magnitude <= kLargestExact ? magnitude : kLargestExact + std::bit_width(magnitude);
  return value < 0 ? -bucket : bucket;
}

std::vector<Feature> features_of(const std::vector<solve::Probe>& probes) {
  const std::size_t count = std::min(probes.size(), kMostProbes);
  std::vector<Feature> features;
  features.reserve(count * (count + 1) / 2);
  for (std::size_t i = 0; i < count; ++i) {
    features.push_back(derive_seed(0, probes[i].name, bucket_of(probes[i].value)));
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < i; ++j) features.push_back(features[i] ^ features[j]);
  }
  return features;
}

std::uint64_t signature_of(const std::vector<solve::Probe>& probes) {
  std::uint64_t signature = 0;
  for (const solve::Probe& probe : probes) signature = Rng(signature + probe.value).next();
  return signature;
}

std::optional<std::int64_t> value_of(const std::vector<solve::Probe>& probes,
                                     std::string_view name) {
  const auto found = std::ranges::find(probes, name, &solve::Probe::name);
  return found == probes.end() ? std::nullopt : std::optional(found->value);
}

std::string_view first_token(std::string_view answer) {
  answer = trim(answer);
  return answer.substr(0, answer.find_first_of(" \t\r\n"));
}

}  // namespace gauntlet::gen
