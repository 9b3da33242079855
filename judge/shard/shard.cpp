#include "judge/shard/shard.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/config/node.h"

namespace gauntlet::judge {

bool Shard::owns(std::size_t position, std::size_t total) const {
  constexpr std::size_t kBlocksEach = 4;
  const std::size_t blocks = kBlocksEach * count;
  const std::size_t block_size = total / blocks;
  const std::size_t turn = position < blocks * block_size ? position / block_size : position;
  return turn % count + 1 == index;
}

std::string Shard::to_string() const { return fmt::format("{}/{}", index, count); }

Shard parse_shard(const Node& node) {
  const std::vector<std::string> parts = split(node.as_text(), '/');
  const auto index = parts.size() == 2 ? parse_count(parts[0]) : std::nullopt;
  const auto count = parts.size() == 2 ? parse_count(parts[1]) : std::nullopt;
  if (!index || !count) node.fail(fmt::format("expected I/N, such as 2/4, not '{}'", node.text));
  if (*count == 0 || *count > kMostShards) {
    node.fail(fmt::format("a run has from 1 to {} shards", kMostShards));
  }
  if (*index == 0 || *index > *count) {
    node.fail(fmt::format("shards count from 1/{0} to {0}/{0}", *count));
  }
  return {*index, *count};
}

}  // namespace gauntlet::judge
