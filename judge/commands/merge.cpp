#include <fmt/core.h>

#include "judge/counterexamples/search.h"
#include "judge/dataset/grade_rows.h"
#include "judge/dataset/row_report.h"
#include "judge/shard/grading.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/json.h"
#include "judge/sweep/report/reports.h"
#include "judge/sweep/sweep.h"

namespace gauntlet::judge {
namespace {

void refuse_options(const Arguments& arguments, const std::vector<Option>& options,
                    std::string_view shards) {
  for (const Option& option : options) {
    if (arguments.has(option.name)) {
      throw UserError(fmt::format("--{} does not apply to the shards of {}", option.name, shards));
    }
  }
}

ExitStatus merge_sweep(const Arguments& arguments, std::vector<ShardFile> shards) {
  refuse_options(arguments, class_report_options(), "a sweep");
  const ShardStamp stamp = shards.front().stamp;
  sweeps::SweepResults results = sweeps::merge_sweeps(std::move(shards));
  results.accepts_failures = sweeps::accepts_failures(arguments);
  arguments.guard->reads(results.file);
  arguments.guard->reads(results.baseline);
  const ReportOptions reports = read_report_options(arguments);
  OutputFile baseline;
  if (arguments.has("update-baseline")) {
    baseline = sweeps::claim_baseline(sweeps::load_sweep_file(results.file), results.command,
                                      *arguments.guard);
    sweeps::check_same_baseline(stamp, baseline.path());
  }
  sweeps::report_sweep(results, baseline, reports);
  return exit_status(results);
}

ExitStatus merge_grading(const Arguments& arguments, std::vector<ShardFile> shards) {
  refuse_options(arguments, sweeps::baseline_options(), "a grading");
  ReportOptions reports = read_report_options(arguments);
  reports.title = shards.front().stamp.title;
  const std::vector<Results> runs = merge_gradings(std::move(shards));
  std::vector<std::string> names;
  for (const SubmissionResult& row : runs.at(0).submissions) names.push_back(row.name);
  check_class_reports(reports, names);
  print_results(runs, reports);
  note_counterexamples(runs);
  write_reports(runs, reports);
  return exit_status(runs);
}

ExitStatus run_merge(const Arguments& arguments) {
  if (names_row_shards(arguments)) return merge_rows(arguments);
  std::vector<ShardFile> shards =
      read_shards({arguments.operands.begin(), arguments.operands.end()});
  for (const ShardFile& shard : shards) arguments.guard->reads(shard.path);
  if (sweeps::is_sweep(shards.front())) return merge_sweep(arguments, std::move(shards));
  return merge_grading(arguments, std::move(shards));
}

}  // namespace

Command merge_command() {
  Command command{
      .name = "merge",
      .operands = "RESULTS...",
      .summary = "join the JSON results of shards",
      .details =
          "RESULTS are the --json files of every --shard I/N of one grading or sweep, in any "
          "order, "
          "or folders of them. The table, the reports and the exit status are those of the same "
          "run "
          "without shards. A shard that is missing, repeated or from another run is refused. The "
          "shards of a data set are its --jsonl files.",
      .examples = {"judge merge 1.json 2.json 3.json --html report.html",
                   "judge merge shards/ --gradebook canvas.csv --csv upload.csv",
                   "judge merge shards/ --update-baseline"},
      .run = run_merge};
  command.add(report_options());
  command.add(class_report_options());
  command.add(sweeps::baseline_options());
  command.add(row_report_options());
  return command;
}

}  // namespace gauntlet::judge
