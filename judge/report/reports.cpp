#include "judge/report/reports.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/csv.h"
#include "judge/report/feedback.h"
#include "judge/report/gradebook.h"
#include "judge/report/html.h"
#include "judge/report/junit.h"
#include "judge/report/notices.h"
#include "judge/report/summary.h"
#include "judge/report/table.h"

namespace gauntlet::judge {
namespace {

std::string title_of(const std::vector<Results>& runs, const ReportOptions& options) {
  if (!options.title.empty()) return options.title;
  std::vector<std::string> names;
  names.reserve(runs.size());
  for (const Results& results : runs) names.push_back(results.problem);
  return join(names, ", ");
}

// A judge's error is the user's to mend, so no table may cut it short.
void note_judge_errors(const Results& results) {
  std::map<std::string, std::size_t> counts;
  for (const SubmissionResult& submission : results.submissions) {
    if (submission.verdict == Verdict::kJE && !submission.score)
      ++counts[headline(results, submission)];
  }
  for (const auto& [message, count] : counts) {
    note(fmt::format("error: {} of {} got no score (JE): {}", counted(count, "submission"),
                     results.problem, message));
  }
}

void write_grades(const std::vector<Results>& runs, const ReportOptions& options, Output& output) {
  if (options.gradebook.empty()) return write_csv(runs, output);
  const Gradebook gradebook(options.gradebook, options.gradebook_column, title_of(runs, options));
  const Gradebook::Filled filled = gradebook.fill(runs);
  output << filled.text;
  for (const std::string& warning : filled.warnings) note("warning: " + warning);
  note(fmt::format("{} filled in under '{}'", counted(filled.grades, "grade"),
                   gradebook.column_title()));
}

}  // namespace

std::vector<OutputFile> ReportOptions::files() const { return {json, csv, html, junit, markdown}; }

bool ReportOptions::uses_stdout() const {
  return std::ranges::any_of(files(), &OutputFile::is_standard_output);
}

std::vector<Option> report_options() {
  return {output_option("json", "FILE", Writes::kReport,
                        "write every result as JSON; '-' is standard output"),
          output_option("csv", "FILE", Writes::kReport, "write a row for each submission"),
          output_option("html", "FILE", Writes::kReport, "write one self-contained page"),
          output_option("junit", "FILE", Writes::kReport, "write JUnit XML, for CI")};
}

std::vector<Option> class_report_options() {
  return {{"gradebook", "FILE", "make --csv a copy of this Canvas or Moodle gradebook, filled in"},
          {"gradebook-column", "TITLE", "the gradebook's column to fill in"},
          output_option("feedback", "DIR", Writes::kFolder,
                        "write a file for each student that reveals only public tests")};
}

ReportOptions read_report_options(const Arguments& arguments) {
  const auto text = [&](const std::string& name) {
    const std::optional<std::string> value = arguments.text(name);
    if (value && value->empty()) throw UserError(fmt::format("--{} is empty", name));
    return value.value_or("");
  };
  ReportOptions options{.guard = arguments.guard,
                        .json = arguments.output("json"),
                        .csv = arguments.output("csv"),
                        .html = arguments.output("html"),
                        .junit = arguments.output("junit"),
                        .markdown = arguments.output("markdown"),
                        .feedback = arguments.output("feedback"),
                        .gradebook = text("gradebook"),
                        .gradebook_column = text("gradebook-column")};
  if (!options.gradebook.empty() && !options.csv) {
    throw UserError("--gradebook is only read; add --csv FILE for the filled-in copy");
  }
  if (options.gradebook.empty() && !options.gradebook_column.empty()) {
    throw UserError("--gradebook-column needs --gradebook FILE");
  }
  return options;
}

void check_class_reports(const ReportOptions& options,
                         const std::vector<std::string>& submissions) {
  if (options.feedback) claim_feedback(submissions, options.feedback, *options.guard);
  if (!options.gradebook.empty()) {
    const Gradebook readable(options.gradebook, options.gradebook_column, options.title);
  }
}

void print_results(const std::vector<Results>& runs, const ReportOptions& options) {
  if (!options.uses_stdout()) {
    fmt::print("{}", format_results(runs, use_colour(stdout)));
    std::fflush(stdout);
  } else {
    for (const std::string& notice : notices(runs)) note(notice);
  }
  for (const Results& results : runs) {
    for (const std::string& warning : results.warnings) note("warning: " + warning);
    note_judge_errors(results);
  }
}

void write_reports(const std::vector<Results>& runs, const ReportOptions& options) {
  std::vector<std::function<void()>> writes;
  const auto add = [&](const OutputFile& file, const std::function<void(Output&)>& report) {
    if (!file) return;
    writes.emplace_back([file, report] {
      Output output(file);
      report(output);
      output.finish();
    });
  };
  add(options.json, [&](Output& output) { write_json(runs, output, options.json_extras); });
  add(options.csv, [&](Output& output) { write_grades(runs, options, output); });
  add(options.html, [&](Output& output) { write_html(runs, title_of(runs, options), output); });
  add(options.junit, [&](Output& output) { write_junit(runs, output); });
  if (options.feedback) {
    writes.emplace_back([&] { write_feedback(runs, options.feedback, *options.guard); });
  }
  write_each(writes);
}

}  // namespace gauntlet::judge
