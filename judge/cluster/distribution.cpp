#include "judge/cluster/distribution.h"

#include <algorithm>

#include <fmt/core.h>

#include "judge/cluster/slurm.h"
#include "judge/report/reports.h"

namespace gauntlet::judge {
namespace {

std::vector<std::string> task_arguments(const Arguments& arguments,
                                        const std::vector<Option>& local) {
  std::vector<std::string> words;
  for (const auto& [name, values] : arguments.options) {
    if (std::ranges::find(local, name, &Option::long_name) != local.end()) continue;
    const std::vector<std::string> option = option_words(arguments, name);
    words.insert(words.end(), option.begin(), option.end());
  }
  words.emplace_back("--");
  words.insert(words.end(), arguments.operands.begin(), arguments.operands.end());
  return words;
}

ClusterOptions read_cluster_options(const Arguments& arguments, const std::vector<Option>& local) {
  ClusterOptions options{.sbatch = arguments.all("sbatch"),
                         .folder = arguments.text("slurm-dir").value_or(""),
                         .arguments = task_arguments(arguments, local),
                         .sets_jobs = arguments.has("jobs")};
  if (const auto shards = arguments.value("shards")) {
    options.shards = shards->as_count();
    if (options.shards == 0U || options.shards > kMostShards) {
      shards->fail(fmt::format("expected a number from 1 to {}", kMostShards));
    }
  }
  for (const std::string& option : options.sbatch) {
    check_sbatch_option(Node::scalar(option, {"--sbatch"}));
  }
  return options;
}

}  // namespace

std::vector<Option> distribution_options() {
  return {
      {"shard", "I/N", "do only part I of N; 'judge merge' joins the parts' --json files"},
      {"slurm", "", "run the shards as a Slurm job array, and merge them"},
      {"shards", "N", "with --slurm: how many shards (default: up to 16)"},
      {"sbatch", "OPTION", "with --slurm: one for sbatch, as in --sbatch=--partition=short", true},
      {"slurm-dir", "DIR", "with --slurm: a folder that all nodes share (default: this one)"},
  };
}

Distribution read_distribution(const Arguments& arguments, std::vector<Option> local) {
  if (arguments.has("slurm")) {
    if (arguments.has("shard")) {
      throw UserError("--slurm runs every shard, so it takes --shards N rather than --shard I/N");
    }
    for (const auto& more : {distribution_options(), report_options(), class_report_options()}) {
      local.insert(local.end(), more.begin(), more.end());
    }
    return {.cluster = read_cluster_options(arguments, local)};
  }
  for (const std::string name : {"shards", "sbatch", "slurm-dir"}) {
    if (arguments.has(name)) throw UserError(fmt::format("--{} needs --slurm", name));
  }
  const std::optional<Node> shard = arguments.value("shard");
  return {.shard = shard ? std::optional(parse_shard(*shard)) : std::nullopt};
}

std::vector<std::string> option_words(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> words;
  for (const std::string& value : arguments.all(name)) {
    words.push_back(fmt::format("--{}={}", name, value));
  }
  if (words.empty() && arguments.has(name)) words.push_back("--" + name);
  return words;
}

}  // namespace gauntlet::judge
