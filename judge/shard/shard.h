#pragma once

#include <cstddef>
#include <string>

namespace gauntlet {
struct Node;
}

namespace gauntlet::judge {

// Slurm's default limit on the tasks of a job array.
inline constexpr std::size_t kMostShards = 1000;

// One of the parts that a run is split into. The default is the whole run.
struct Shard {
  std::size_t index = 1;  // from 1
  std::size_t count = 1;

  // Whether item `position` of `total` belongs to this shard. Shards differ in size by at most one.
  // Neighbours, which tend to share their set-up, stay together in blocks, and each shard gets
  // several blocks from all over the list, so that no costly stretch falls to one alone.
  bool owns(std::size_t position, std::size_t total) const;

  std::string to_string() const;  // "2/4"
};

// Reads "I/N".
Shard parse_shard(const Node& node);

}  // namespace gauntlet::judge
