#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace gauntlet::gen {

// What a searching group asks for.
struct SearchEffort {
  std::string label;  // for the progress bar
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::size_t count = 0;  // the most inputs to return
};

// A probe that so many runs have not reported is taken to be misspelt.
constexpr std::uint64_t kRunsToShowProbe = 2000;

}  // namespace gauntlet::gen
