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

// Runs a group whose recipe has `maximize` or `explore`, on all workers. `description` is already
// within the group's `require`. A search on probes gives the same finds at any -j. One on a
// submission's time or memory saves its find in Problem::kept_folder and returns that ever after.
std::vector<Find> search_group(const Problem& problem, const Group& group,
                               const Description& description, std::uint64_t seed, Host& host);

}  // namespace gauntlet::gen
