#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/cluster/distribution.h"
#include "judge/shard/shard_file.h"

namespace gauntlet::judge {

struct ClusterTask {
  std::string subcommand;  // empty for the main command
  std::string report;      // the option, and the extension, of the file with its results
};

// Runs `judge SUBCOMMAND ... --shard I/N` for every shard of a run of `items` on Slurm, waits for
// their results, and gives `read` the folder that holds them. Call it under an InterruptGuard, so
// that Ctrl-C cancels the job.
void run_on_cluster(const ClusterTask& task, std::size_t items, const ClusterOptions& options,
                    const std::function<void(const fs::path&)>& read);

// The same for shards that write --json.
std::vector<ShardFile> run_on_cluster(const std::string& subcommand, std::size_t items,
                                      const ClusterOptions& options);

}  // namespace gauntlet::judge
