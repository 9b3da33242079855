#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/cli/command.h"
#include "judge/report/json.h"
#include "judge/results/results.h"

// The reports that a command line asks for. A command adds report_options(), reads them before its
// work, and ends with print_results() and write_reports().
namespace gauntlet::judge {

struct ReportOptions {
  std::shared_ptr<WriteGuard> guard;
  OutputFile json;
  OutputFile csv;
  OutputFile html;
  OutputFile junit;
  OutputFile markdown;
  OutputFile feedback;  // a folder
  fs::path gradebook;   // is read, and written to `csv` filled in
  std::string gradebook_column;
  std::string title;  // of the page and the gradebook's column; by default the problems' names
  JsonExtras json_extras;

  std::vector<OutputFile> files() const;  // those to be written
  bool uses_stdout() const;
};

// What a grading or a sweep makes of each report.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void json(Output& output) const = 0;
  virtual void csv(Output& output) const = 0;
  virtual void html(Output& output) const = 0;
  virtual void junit(Output& output) const = 0;
  virtual void markdown(Output& output) const = 0;
};

// A job for write_each() for each of those that is wanted. `reporter` must outlive them.
std::vector<std::function<void()>> report_writes(const Reporter& reporter,
                                                 const ReportOptions& options);

// An option for each of a Reporter's reports.
std::vector<Option> report_options();
// --gradebook, --gradebook-column, --feedback
std::vector<Option> class_report_options();
ReportOptions read_report_options(const Arguments& arguments);

// Throws the UserError that the gradebook, or the feedback for these submissions, would end in, so
// that no work is spent first. Set the title before.
void check_class_reports(const ReportOptions& options, const std::vector<std::string>& submissions);

// The table on stdout, unless a report goes there, and the warnings on stderr.
void print_results(const std::vector<Results>& runs, const ReportOptions& options);

// Writes every report that is wanted. One that fails does not keep the others from being written.
void write_reports(const std::vector<Results>& runs, const ReportOptions& options);

}  // namespace gauntlet::judge
