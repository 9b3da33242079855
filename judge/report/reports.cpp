#include "judge/report/reports.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/csv.h"
#include "judge/report/feedback.h"
#include "judge/report/gradebook.h"
#include "judge/report/html.h"
#include "judge/report/junit.h"
#include "judge/report/markdown.h"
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

struct ReportKind {
  const char* option;
  const char* help;
  OutputFile ReportOptions::*file;
  void (Reporter::*write)(Output&) const;
};

constexpr std::array<ReportKind, 5> kReportKinds = {{
    {"json", "write every result as JSON; '-' is standard output", &ReportOptions::json,
     &Reporter::json},
    {"csv", "write a row for each submission", &ReportOptions::csv, &Reporter::csv},
    {"html", "write one self-contained page", &ReportOptions::html, &Reporter::html},
    {"junit", "write JUnit XML, for CI", &ReportOptions::junit, &Reporter::junit},
    {"markdown", "write a summary, for a CI job's page", &ReportOptions::markdown,
     &Reporter::markdown},
}};

class GradingReporter : public Reporter {
 public:
  GradingReporter(const std::vector<Results>& runs, const ReportOptions& options)
      : runs_(runs), options_(options) {}

  void json(Output& output) const override { write_json(runs_, output, options_.json_extras); }
  void csv(Output& output) const override { write_grades(runs_, options_, output); }
  void html(Output& output) const override { write_html(runs_, title_of(runs_, options_), output); }
  void junit(Output& output) const override { write_junit(runs_, output); }
  void markdown(Output& output) const override {
    output << results_markdown(runs_, title_of(runs_, options_));
  }

 private:
  const std::vector<Results>& runs_;
  const ReportOptions& options_;
};

}  // namespace

std::vector<OutputFile> ReportOptions::files() const {
  std::vector<OutputFile> all;
  all.reserve(kReportKinds.size());
  for (const ReportKind& kind : kReportKinds) all.push_back(this->*kind.file);
  return all;
}

std::vector<std::function<void()>> report_writes(const Reporter& reporter,
                                                 const ReportOptions& options) {
  std::vector<std::function<void()>> writes;
  for (const ReportKind& kind : kReportKinds) {
    if (!(options.*kind.file)) continue;
    writes.emplace_back([&reporter, file = options.*kind.file, write = kind.write] {
      Output output(file);
      (reporter.*write)(output);
      output.finish();
    });
  }
  return writes;
}

bool ReportOptions::uses_stdout() const {
  return std::ranges::any_of(files(), &OutputFile::is_standard_output);
}

std::vector<Option> report_options() {
  std::vector<Option> options;
  options.reserve(kReportKinds.size());
  for (const ReportKind& kind : kReportKinds) {
    options.push_back(output_option(kind.option, "FILE", Writes::kReport, kind.help));
  }
  return options;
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
                        .feedback = arguments.output("feedback"),
                        .gradebook = text("gradebook"),
                        .gradebook_column = text("gradebook-column")};
  for (const ReportKind& kind : kReportKinds) options.*kind.file = arguments.output(kind.option);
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
  const GradingReporter reporter(runs, options);
  std::vector<std::function<void()>> writes = report_writes(reporter, options);
  if (options.feedback) {
    writes.emplace_back([&] { write_feedback(runs, options.feedback, *options.guard); });
  }
  write_each(writes);
}

}  // namespace gauntlet::judge
