#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "judge/report/json.h"
#include "judge/shard/shard.h"

// A shard's results are the usual JSON report with one more member, "shard", which says what run
// they are a part of.
namespace gauntlet::judge {

// Digests of all that the shards of one run must agree on, by what a message calls it: "tests".
using Fingerprint = std::map<std::string, Digest>;

struct ShardStamp {
  Shard shard;
  std::size_t total = 0;  // the items of the whole run
  std::string title;
  Fingerprint fingerprint;
};

void add_stamp(const ShardStamp& stamp, JsonExtras& extras);

struct ShardFile {
  fs::path path;
  ShardStamp stamp;
  ResultsFile contents;
};

// Every shard of one run, in order. A folder stands for its JSON files. A shard that is missing,
// repeated or of another run is a UserError.
std::vector<ShardFile> read_shards(const std::vector<fs::path>& paths);

// Throws the UserError for two shards that differ in `what`.
[[noreturn]] void refuse_mismatch(const ShardFile& a, const ShardFile& b, std::string_view what);

// Throws the UserError for a shard that does not hold what its stamp says.
[[noreturn]] void refuse_incomplete(const ShardFile& file);

}  // namespace gauntlet::judge
