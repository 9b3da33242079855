#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/cli/command.h"
#include "judge/shard/shard.h"

namespace gauntlet::judge {

struct ClusterOptions {
  std::optional<std::size_t> shards;
  std::vector<std::string> sbatch;
  fs::path folder;  // on the shared file system; the run makes a folder of its own in it
  // The words that follow a task's --shard and --json: the user's command line but for what only
  // this end of the run acts on.
  std::vector<std::string> arguments;
  bool sets_jobs = false;  // whether they hold -j
};

// Where a run's work is done: all of it here, one shard of it here, or all of it on Slurm.
struct Distribution {
  std::optional<Shard> shard;
  std::optional<ClusterOptions> cluster;
};

// --shard, --slurm, --shards, --sbatch, --slurm-dir
std::vector<Option> distribution_options();

// `local` are the options, beyond those of the usual reports, that tasks must not get.
Distribution read_distribution(const Arguments& arguments, std::vector<Option> local = {});

// An option as it was given, as words of a command line; none if it was not.
std::vector<std::string> option_words(const Arguments& arguments, const std::string& name);

}  // namespace gauntlet::judge
