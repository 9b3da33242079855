#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/problem/problem.h"
#include "gen/description/description.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::gen {

struct Find {
  std::string name;  // the file's stem
  std::string input;
};

// Both run on all workers, and take a `description` that is already within the group's `require`.

// For a group that searches on probes. The finds are the same at any -j.
std::vector<Find> search_group(const Problem& problem, const Group& group,
                               const Description& description, std::uint64_t seed, Host& host);

// For a group that searches on a program's time or memory. Measurements do not repeat exactly, so
// the finds are files in Problem::kept_folder, and there is a search only while those are missing.
std::vector<TestSource> keep_costliest(const Problem& problem, const Group& group,
                                       const Description& description, std::uint64_t seed,
                                       Host& host);

}  // namespace gauntlet::gen
