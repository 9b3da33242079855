#include "judge/sweep/sweep.h"

#include <cerrno>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "judge/cluster/cluster_run.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/json.h"
#include "judge/sweep/report/reports.h"

namespace gauntlet::judge {
namespace {

sweeps::SweepOptions read_sweep_options(const Arguments& arguments) {
  sweeps::SweepOptions options{
      .overrides = read_overrides(arguments),
      .seed = read_suite_options(arguments).seed,
      .fail_fast = arguments.has("fail-fast"),
      .for_baseline = arguments.has("update-baseline") || arguments.has("shard"),
      .filters = arguments.all("filter"),
      .command = {program_invocation_name, "sweep", arguments.operands[0]}};
  if (const auto repeats = arguments.value("repeats"))
    options.repeats = sweeps::read_repeats(*repeats);
  for (const char* name : {"seed", "time", "memory", "fail-fast", "no-sandbox", "languages"}) {
    for (const std::string& word : option_words(arguments, name)) options.command.push_back(word);
  }
  return options;
}

OutputFile baseline_to_update(const Arguments& arguments, const sweeps::SweepFile& file,
                              const sweeps::SweepOptions& options) {
  if (!arguments.has("update-baseline")) return {};
  if (arguments.has("shard")) {
    throw UserError(
        "one shard cannot update the baseline; write each with --json, then run "
        "'judge merge --update-baseline'");
  }
  return sweeps::claim_baseline(file, options.command, *arguments.guard);
}

ExitStatus run_sweep(const Arguments& arguments) {
  const sweeps::SweepFile file = sweeps::load_sweep_file(arguments.operands[0]);
  const sweeps::SweepOptions options = read_sweep_options(arguments);
  const Distribution distribution = read_distribution(arguments, sweeps::baseline_options());
  ReportOptions reports = read_report_options(arguments);
  const OutputFile baseline = baseline_to_update(arguments, file, options);
  const bool accepts_failures = sweeps::accepts_failures(arguments);
  Host host(read_host_options(arguments));
  const sweeps::Sweep sweep(file, options, host);
  sweep.protect_files(*arguments.guard);
  const Shard shard = distribution.shard.value_or(Shard{});
  if (arguments.has("dry-run")) {
    const std::vector<std::string> names = sweep.cell_names(shard);
    for (const std::string& name : names) fmt::print("{}\n", name);
    std::fflush(stdout);
    note(counted(names.size(), "cell"));
    return ExitStatus::kOk;
  }

  if (distribution.shard) add_stamp(sweep.stamp(shard, host.toolchains), reports.json_extras);
  sweeps::SweepResults results =
      distribution.cluster
          ? sweeps::merge_sweeps(run_on_cluster("sweep", sweep.size(), *distribution.cluster))
          : sweep.run(shard, host);
  results.command = options.command;
  results.accepts_failures = accepts_failures;
  sweeps::report_sweep(results, baseline, reports);
  return exit_status(results);
}

}  // namespace

Command sweep_command() {
  Command command{
      .name = "sweep",
      .operands = "SWEEP",
      .summary = "judge many problems and submissions, and say what has changed",
      .details =
          "SWEEP is a YAML file that lists problems, a matrix of seeds, compilers, flags, limits, "
          "constants and sizes, and a baseline. Each submission of each problem is judged under "
          "each combination, which makes one cell. It may also name a library, and drivers that "
          "name their own problems.\n\n"
          "A verdict that a submission's folder does not name, or that varies, is a regression, as "
          "is a difference from the baseline in verdict, score, test data, answers, speed or "
          "memory, and "
          "whatever could not be checked. Each "
          "is shown with the command that reproduces it, and the exit status is 1.",
      .examples = {"judge sweep sweep.yaml --update-baseline",
                   "judge sweep sweep.yaml --junit sweep.xml --markdown summary.md",
                   "judge sweep sweep.yaml --filter 'sums *.cpp seed=2'",
                   "judge sweep sweep.yaml --shard 2/4 --json 2.json",
                   "judge sweep sweep.yaml --slurm --shards 50 --sbatch=--time=20"},
      .options = {{"dry-run", "", "list the cells, and run nothing"},
                  {"filter", "CELL",
                   "only this cell, or those whose names have all these words; * is a wildcard",
                   true},
                  {"repeats", "N", "judge each cell this many times"},
                  {"seed", "N", "this seed instead of the matrix's"},
                  {"time", "TIME", "this CPU time limit for every cell"},
                  {"memory", "SIZE", "this memory limit for every cell"},
                  {"fail-fast", "",
                   "stop each cell at its first failure, and so compare no scores"}},
      .run = run_sweep};
  command.add(sweeps::baseline_options());
  command.add(report_options());
  command.add(distribution_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
