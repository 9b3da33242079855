#pragma once

#include <vector>

#include "judge/shard/shard_file.h"
#include "judge/sweep/results.h"

// A sweep's JSON report is that of its runs, with the further members that docs/sweeps.md lists.
namespace gauntlet::judge::sweeps {

JsonExtras sweep_members(const SweepResults& results);

bool is_sweep(const ShardFile& file);

// What the sweep without shards gives.
SweepResults merge_sweeps(std::vector<ShardFile> files);

}  // namespace gauntlet::judge::sweeps
