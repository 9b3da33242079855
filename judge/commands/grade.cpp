#include "judge/grade/grade.h"

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/cli/common_options.h"
#include "core/cli/protect.h"
#include "judge/assignment/plan.h"
#include "judge/cluster/cluster_run.h"
#include "judge/counterexamples/search.h"
#include "judge/dataset/grade_rows.h"
#include "judge/dataset/row_report.h"
#include "judge/report/reports.h"
#include "judge/shard/grading.h"
#include "judge/sources/folders.h"
#include "judge/sources/listing.h"

namespace gauntlet::judge {
namespace {

IntakeOptions read_intake_options(const Arguments& arguments, const ReportOptions& reports) {
  IntakeOptions options{.roster = arguments.text("roster").value_or(""),
                        .overrides = arguments.text("overrides").value_or(""),
                        .language = arguments.text("language").value_or("")};
  for (const std::string& include : arguments.all("include"))
    options.includes.emplace_back(include);
  std::vector<fs::path> own = {arguments.operands[0], options.roster, options.overrides,
                               reports.gradebook};
  for (const auto& [name, output] : arguments.outputs) own.push_back(output.path());
  own.insert(own.end(), options.includes.begin(), options.includes.end());
  std::erase(own, fs::path());
  options.batch = {arguments.has("single"), std::move(own)};
  return options;
}

Option sources_option() {
  return output_option("sources", "DIR", Writes::kFolder,
                       "write each student's graded files into a folder, for JPlag or MOSS");
}

ExitStatus run_grade(const Arguments& arguments) {
  if (names_rows(arguments)) return grade_rows(arguments);
  ReportOptions reports = read_report_options(arguments);
  if (arguments.has("fail-fast") && !reports.gradebook.empty()) {
    throw UserError("--fail-fast skips tests that would score, so it cannot fill in a --gradebook");
  }
  IntakeOptions intake = read_intake_options(arguments, reports);
  const Distribution distribution = read_distribution(arguments, {sources_option()});
  Host host(read_host_options(arguments));
  Assignment assignment = load_assignment(arguments.operands[0], read_overrides(arguments), host);
  reports.title = assignment.name;
  if (!assignment.overrides.empty()) {
    arguments.guard->reads(assignment.overrides);
    intake.batch.not_submissions.push_back(assignment.overrides);
  }
  for (const Task& task : assignment.tasks) protect(task.problem, *arguments.guard);
  Plan plan = make_plan(std::move(assignment),
                        {arguments.operands.begin() + 1, arguments.operands.end()}, intake, host);
  std::vector<std::string> names;
  for (const Choice& choice : plan.choices.front()) names.push_back(choice.submission.name);
  check_class_reports(reports, names);
  const bool hunts = arguments.has("counterexamples");
  if (hunts) check_counterexamples(plan, reports);
  const SourceFolders sources(plan, distribution.shard.value_or(Shard()),
                              arguments.output("sources"), *arguments.guard);
  if (arguments.has("dry-run")) {
    fmt::print("{}", describe_plan(plan, use_colour(stdout)));
    std::fflush(stdout);
    for (const std::string& warning : plan.warnings) note("warning: " + warning);
    return ExitStatus::kOk;
  }

  const GradeOptions options{.fail_fast = arguments.has("fail-fast")};
  const auto add_to_results = [&](const std::vector<GradeJob>& jobs, std::vector<Results>& runs) {
    if (reports.html || distribution.shard) add_listings(jobs, runs, host.toolchains);
    if (hunts) add_counterexamples(jobs, runs, host);
  };
  std::vector<Results> runs;
  if (distribution.cluster) {
    runs = merge_gradings(run_on_cluster("", plan.choices.front().size(), *distribution.cluster));
  } else if (distribution.shard) {
    std::vector<GradeJob> jobs = prepare_jobs(plan, read_suite_options(arguments), host);
    runs = grade_shard(plan, jobs, *distribution.shard, options, reports.json_extras, host);
    add_to_results(jobs, runs);
  } else {
    std::vector<GradeJob> jobs = prepare_jobs(plan, read_suite_options(arguments), host);
    runs = grade(jobs, options, host);
    finish_runs(plan, runs);
    add_to_results(jobs, runs);
  }
  print_results(runs, reports);
  note_counterexamples(runs);
  write_each({[&] { write_reports(runs, reports); }, [&] { sources.write(); }});
  return exit_status(runs);
}

}  // namespace

Command grade_command() {
  Command command{
      .operands = "PROBLEM SUBMISSION...",
      .summary = "bring the suite up to date, then grade",
      .details =
          "PROBLEM is a problem file, an assignment file, a folder of inputs and answers, a Kattis "
          "or Polygon package, or a bundled problem's name.\n\n"
          "SUBMISSION is a source file, an executable, or a folder or archive in which each child "
          "is one student's work. Bulk downloads from Canvas, Moodle, Blackboard and GitHub "
          "Classroom work as they are. Results are stored as they arrive, so the same command "
          "carries on after an interruption.\n\n"
          "For a data set, PROBLEM and SUBMISSION are two files of JSON Lines, and '-' reads the "
          "programs from standard input. The rows of HumanEval, MBPP, APPS, TACO, CodeContests and "
          "LiveCodeBench work as they are published.",
      .examples = {"judge puyo mine.cpp", "judge tests/ a.cpp b.py --time 1s",
                   "judge sums.yaml project/ --single",
                   "judge hw3.yaml submissions.zip --roster class.csv --dry-run",
                   "judge hw3.yaml submissions.zip --html report.html --feedback feedback/",
                   "judge hw3.yaml submissions.zip --feedback feedback/ --counterexamples",
                   "judge hw3.yaml submissions.zip --gradebook canvas.csv --csv upload.csv",
                   "judge HumanEval.jsonl.gz samples.jsonl --jsonl results.jsonl"},
      .options =
          {{"fail-fast", "", "skip a submission's tests after its first failure"},
           {"single", "", "a folder or archive is one program, not a batch"},
           {"include", "PATH", "place this file, or folder's files, beside every submission", true},
           {"language", "NAME", "build every submission as this language"},
           {"roster", "FILE", "a CSV list of the class: names each row, and adds who is missing"},
           {"overrides", "FILE", "a CSV list of scores, excuses and extensions, with reasons"},
           {"counterexamples", "",
            "find a small input that each submission fails, for the reports"},
           sources_option(),
           {"dry-run", "", "show whose files would be graded on what, and run nothing"}},
      .run = run_grade};
  command.add(problem_options());
  command.add(suite_options());
  command.add(report_options());
  command.add(class_report_options());
  command.add(row_report_options());
  command.add(distribution_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
