#pragma once

#include <string>
#include <vector>

#include "judge/cluster/distribution.h"
#include "judge/shard/shard_file.h"

namespace gauntlet::judge {

// Runs `judge SUBCOMMAND ... --shard I/N` for every shard of a run of `items` on Slurm, and waits
// for their results. The main command's SUBCOMMAND is empty. Call it under an InterruptGuard, so
// that Ctrl-C cancels the job.
std::vector<ShardFile> run_on_cluster(const std::string& subcommand, std::size_t items,
                                      const ClusterOptions& options);

}  // namespace gauntlet::judge
