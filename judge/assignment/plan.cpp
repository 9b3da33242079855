#include "judge/assignment/plan.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/outputs.h"
#include "gen/suite/build.h"
#include "judge/grade/time_limit.h"
#include "judge/intake/roster.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

void check_language(const std::string& name, Host& host) {
  const std::vector<std::string> known = host.toolchains.languages();
  if (name == "executable" || std::ranges::count(known, name) > 0) return;
  try {
    host.toolchains.survey(name, host.workers.first());  // It may be an alias.
  } catch (const UserError&) {
    throw UserError(
        fmt::format("--language: unknown language '{}'{}", name, suggestion(name, known)));
  }
}

void check_options(const IntakeOptions& options, Host& host) {
  if (!options.language.empty()) check_language(options.language, host);
  for (const fs::path& include : options.includes) {
    if (!fs::exists(include))
      throw UserError(Position{include.string()}, "no such file to --include");
  }
}

Choice choose(const HandIn& hand_in, const std::vector<HandedFile>& files, const Task& task,
              const IntakeOptions& options, const fs::path& stage, Host& host) {
  Choice choice = choose_program(
      hand_in, files, task.match,
      [&](const fs::path& file) {
        return !options.language.empty() || host.toolchains.language_of(file) ||
               (task.problem.output_only && is_named_as_output(file));
      },
      stage);
  choice.submission.source.includes = options.includes;
  choice.submission.source.language = options.language;
  return choice;
}

// A misnamed file would otherwise be a zero that nobody notices.
std::vector<std::string> unmatched_programs(const Plan& plan, const std::vector<HandedFile>& files,
                                            Host& host) {
  std::set<fs::path> used;
  bool any_missing = false;
  for (const std::vector<Choice>& choices : plan.choices) {
    any_missing = any_missing || choices.back().submission.unrunnable == Verdict::kSkip;
    for (const std::string& name : choices.back().files) used.insert(fs::path(name).filename());
  }
  std::vector<std::string> names;
  for (const HandedFile& file : files) {
    if (any_missing && file.fault.empty() && !used.contains(plain_name(file).filename()) &&
        host.toolchains.language_of(file.path)) {
      names.push_back(file.name.filename().string());
    }
  }
  return names;
}

void settle_all_terms(const std::vector<HandIn>& hand_ins, const IntakeOptions& options,
                      Plan& plan) {
  const Assignment& assignment = plan.assignment;
  const fs::path& file = options.overrides.empty() ? assignment.overrides : options.overrides;
  const std::vector<Override> overrides =
      file.empty() ? std::vector<Override>() : read_override_file(file);
  std::vector<std::string> problems;
  problems.reserve(assignment.tasks.size());
  for (const Task& task : assignment.tasks) problems.push_back(lower_case(task.problem.name));
  for (const Override& row : overrides) {
    if (row.problem.empty() || std::ranges::count(problems, lower_case(row.problem)) > 0) continue;
    throw UserError(row.at, fmt::format("there is no problem '{}'{}", printable_line(row.problem),
                                        suggestion(row.problem, problems)));
  }
  // An assignment's own file also applies when only a part of the class is graded.
  const bool is_whole_class = !options.overrides.empty() || !options.roster.empty();
  const auto assigned =
      assign_overrides(overrides, hand_ins, is_whole_class ? nullptr : &plan.warnings);
  std::size_t undated = 0;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const HandIn& hand_in = hand_ins[i];
    const Terms& terms = plan.terms[hand_in.name] =
        settle_terms(hand_in, assigned[i], assignment.late);
    if (!terms.is_timed && !hand_in.uploads.empty()) ++undated;
  }
  if (assignment.late && undated > 0) {
    plan.warnings.push_back(fmt::format(
        "{} taken to be on time, for lack of a 'due' time or of a time under 'submitted' in the "
        "roster",
        counted(undated, "submission")));
  }
}

// A name for the folder of a task's tests.
std::string folder_name(const Problem& problem) {
  std::string name = problem.name;
  std::ranges::replace(name, '/', '_');
  return name.empty() || name.starts_with('.') ? "_" + name : name;
}

}  // namespace

Plan make_plan(Assignment assignment, const std::vector<fs::path>& submissions,
               const IntakeOptions& options, Host& host) {
  check_options(options, host);
  const std::optional<Roster> roster =
      options.roster.empty() ? std::nullopt : std::optional(read_roster(options.roster));
  const fs::path scratch = host.cache.scratch() / fs::unique_path("intake-%%%%%%%%");
  BatchOptions batch_options = options.batch;
  batch_options.of_outputs = std::ranges::any_of(
      assignment.tasks, [](const Task& task) { return task.problem.output_only; });
  Batch batch = read_batch(submissions, batch_options, scratch);
  if (roster) apply_roster(*roster, batch);

  Plan plan{.assignment = std::move(assignment), .warnings = std::move(batch.warnings)};
  plan.choices.resize(plan.assignment.tasks.size());
  settle_all_terms(batch.hand_ins, options, plan);
  std::vector<std::string> patterns;
  for (const Task& task : plan.assignment.tasks)
    patterns.insert(patterns.end(), task.match.patterns.begin(), task.match.patterns.end());
  ContentsReader reader(scratch, options.batch.not_submissions);
  Progress progress("reading submissions", batch.hand_ins.size());
  std::size_t stages = 0;
  for (const HandIn& hand_in : batch.hand_ins) {
    throw_if_interrupted();
    std::vector<HandedFile> files = reader.read(hand_in);
    keep_own_names(files, patterns, options.includes);
    std::set<std::string> notes(hand_in.notes.begin(), hand_in.notes.end());
    for (std::size_t i = 0; i < plan.choices.size(); ++i) {
      const fs::path stage = scratch / fmt::format("program-{}", ++stages);
      const Choice& choice = plan.choices[i].emplace_back(
          choose(hand_in, files, plan.assignment.tasks[i], options, stage, host));
      notes.insert(choice.notes.begin(), choice.notes.end());
    }
    if (const std::vector<std::string> names = unmatched_programs(plan, files, host);
        !names.empty()) {
      notes.insert("no problem matches " + printable_line(join(names, ", ")));
    }
    for (const std::string& text : notes) plan.warnings.push_back(hand_in.name + ": " + text);
    progress.advance();
  }
  return plan;
}

std::string describe_plan(const Plan& plan, bool colour) {
  std::vector<std::vector<Cell>> table = {{{"Submission", Colour::kBold},
                                           {"Student", Colour::kBold},
                                           {"Problem", Colour::kBold},
                                           {"Files", Colour::kBold}}};
  for (std::size_t row = 0; row < plan.choices.front().size(); ++row) {
    for (std::size_t task = 0; task < plan.choices.size(); ++task) {
      const Choice& choice = plan.choices[task][row];
      const Submission& submission = choice.submission;
      table.push_back({{submission.name},
                       {student_text(submission.student) +
                        (plan.terms.at(submission.name).late ? ", late" : "")},
                       {plan.assignment.tasks[task].problem.name},
                       submission.unrunnable ? Cell{"(" + submission.reason + ")", Colour::kYellow}
                                             : Cell{join(choice.files, ", ")}});
    }
  }
  return format_table(table, colour);
}

std::vector<GradeJob> prepare_jobs(Plan& plan, const SuiteOptions& options, Host& host) {
  std::vector<Task>& tasks = plan.assignment.tasks;
  plan.suites.clear();
  plan.suites.reserve(tasks.size());
  std::vector<GradeJob> jobs;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    Problem& problem = tasks[i].problem;
    SuiteOptions own = options;
    if (tasks.size() > 1 && !own.folder.empty()) own.folder /= folder_name(problem);
    const Suite& suite = plan.suites.emplace_back(gen::build_suite(problem, own, host));
    settle_time_limit(problem, suite, host);
    GradeJob& job = jobs.emplace_back(GradeJob{&problem, &suite});
    for (const Choice& choice : plan.choices[i]) job.submissions.push_back(choice.submission);
  }
  return jobs;
}

void finish_runs(const Plan& plan, std::vector<Results>& runs) {
  for (std::size_t i = 0; i < runs.size(); ++i) scale_scores(plan.assignment.tasks[i], runs[i]);
  for (std::size_t row = 0; row < runs.front().submissions.size(); ++row) {
    apply_terms(plan.terms.at(runs.front().submissions[row].name), row, runs);
  }
  std::vector<std::string>& warnings = runs.front().warnings;
  warnings.insert(warnings.begin(), plan.warnings.begin(), plan.warnings.end());
}

}  // namespace gauntlet::judge
