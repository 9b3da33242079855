#pragma once

#include <map>
#include <optional>

#include "core/load/kattis/package.h"

namespace gauntlet::kattis {

// What BAPCtools would make of generators/generators.yaml.
struct Generated {
  // Takes the place of data/. Its files are links, or settings, or empty stand-ins for `inputs`.
  fs::path folder;
  std::map<fs::path, Invocation> inputs;  // by the stand-in's real path
  std::optional<Source> solution;         // that writes the answers that are missing
};

// Nothing if the package has no such file, or if data/secret already holds as many tests as it
// lists.
std::optional<Generated> read_generators(const Package& package, const Problem& problem,
                                         Host& host);

}  // namespace gauntlet::kattis
