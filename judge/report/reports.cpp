#include "judge/report/reports.h"

#include <algorithm>
#include <exception>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "judge/report/csv.h"
#include "judge/report/feedback.h"
#include "judge/report/gradebook.h"
#include "judge/report/html.h"
#include "judge/report/junit.h"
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
    if (submission.verdict == Verdict::kJE) ++counts[headline(results, submission)];
  }
  for (const auto& [message, count] : counts) {
    note(fmt::format("error: {} of {} got no score (JE): {}", counted(count, "submission"),
                     results.problem, message));
  }
}

void refuse_to_replace(const std::vector<fs::path>& inputs, const fs::path& report) {
  for (const fs::path& input : inputs) {
    boost::system::error_code missing;
    if (fs::equivalent(report, input, missing)) {
      throw UserError(
          fmt::format("a report would write over {}, which this command reads", input.string()));
    }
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

std::vector<fs::path> ReportOptions::files() const {
  std::vector<fs::path> wanted = {json, csv, html, junit, markdown};
  std::erase(wanted, fs::path());
  return wanted;
}

bool ReportOptions::uses_stdout() const { return std::ranges::any_of(files(), is_standard_output); }

std::vector<Option> report_options() {
  return {{"json", "FILE", "write every result as JSON; '-' is standard output"},
          {"csv", "FILE", "write a row for each submission"},
          {"html", "FILE", "write one self-contained page"},
          {"junit", "FILE", "write JUnit XML, for CI"}};
}

std::vector<Option> class_report_options() {
  return {{"gradebook", "FILE", "make --csv a copy of this Canvas or Moodle gradebook, filled in"},
          {"gradebook-column", "TITLE", "the gradebook's column to fill in"},
          {"feedback", "DIR", "write a file for each student that reveals only public tests"}};
}

ReportOptions read_report_options(const Arguments& arguments) {
  const auto text = [&](const std::string& name) {
    const std::optional<std::string> value = arguments.text(name);
    if (value && value->empty()) throw UserError(fmt::format("--{} is empty", name));
    return value.value_or("");
  };
  ReportOptions options{text("json"),
                        text("csv"),
                        text("html"),
                        text("junit"),
                        text("feedback"),
                        text("gradebook"),
                        text("gradebook-column"),
                        text("markdown")};
  if (!options.gradebook.empty() && options.csv.empty()) {
    throw UserError("--gradebook is only read; add --csv FILE for the filled-in copy");
  }
  if (options.gradebook.empty() && !options.gradebook_column.empty()) {
    throw UserError("--gradebook-column needs --gradebook FILE");
  }
  return options;
}

void check_reports(const ReportOptions& options, std::vector<fs::path> inputs) {
  inputs.push_back(options.gradebook);
  std::vector<fs::path> seen;
  for (const fs::path& file : options.files()) {
    check_writable(file);
    refuse_to_replace(inputs, file);
    const fs::path place = fs::absolute(file).lexically_normal();
    if (file != "/dev/null" && std::ranges::find(seen, place) != seen.end()) {
      throw UserError("two reports would be written to " + file.string());
    }
    seen.push_back(place);
  }
  if (!options.feedback.empty()) {
    check_writable(options.feedback / "feedback.txt");
    refuse_to_replace(inputs, options.feedback);
  }
  if (!options.gradebook.empty()) {
    const Gradebook readable(options.gradebook, options.gradebook_column, options.title);
  }
}

void print_results(const std::vector<Results>& runs, const ReportOptions& options) {
  if (!options.uses_stdout()) {
    fmt::print("{}", format_results(runs, use_colour(stdout)));
    std::fflush(stdout);
  }
  for (const Results& results : runs) {
    for (const std::string& warning : results.warnings) note("warning: " + warning);
    note_judge_errors(results);
  }
}

void write_reports(const std::vector<Results>& runs, const ReportOptions& options) {
  std::exception_ptr failure;
  const auto write = [&](const fs::path& file, const std::function<void(Output&)>& report) {
    if (file.empty()) return;
    try {
      Output output(file);
      report(output);
      output.finish();
    } catch (const std::runtime_error&) {
      if (!failure) failure = std::current_exception();
    }
  };
  write(options.json, [&](Output& output) { write_json(runs, output, options.json_extras); });
  write(options.csv, [&](Output& output) { write_grades(runs, options, output); });
  write(options.html, [&](Output& output) { write_html(runs, title_of(runs, options), output); });
  write(options.junit, [&](Output& output) { write_junit(runs, output); });
  if (!options.feedback.empty()) write_feedback(runs, options.feedback);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gauntlet::judge
