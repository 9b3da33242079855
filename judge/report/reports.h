#pragma once

#include <string>
#include <vector>

#include "core/cli/command.h"
#include "judge/report/json.h"
#include "judge/results/results.h"

// The reports that a command line asks for. A command adds report_options(), reads them and calls
// check_reports() before its work, and ends with print_results() and write_reports().
namespace gauntlet::judge {

// Empty paths are not wanted; "-" is standard output.
struct ReportOptions {
  fs::path json;
  fs::path csv;
  fs::path html;
  fs::path junit;
  fs::path feedback;   // a folder
  fs::path gradebook;  // is read, and written to `csv` filled in
  std::string gradebook_column;
  fs::path markdown;  // of a sweep
  std::string title;  // of the page and the gradebook's column; by default the problems' names
  JsonExtras json_extras;

  std::vector<fs::path> files() const;  // those to be written
  bool uses_stdout() const;
};

// --json, --csv, --html, --junit
std::vector<Option> report_options();
// --gradebook, --gradebook-column, --feedback
std::vector<Option> class_report_options();
ReportOptions read_report_options(const Arguments& arguments);

// Throws the UserError that writing the reports would end in, so that no work is spent first.
// No report may replace one of `inputs`. With a gradebook, set the title before.
void check_reports(const ReportOptions& options, std::vector<fs::path> inputs = {});

// The table on stdout, unless a report goes there, and the warnings on stderr.
void print_results(const std::vector<Results>& runs, const ReportOptions& options);

// Writes every report that is wanted. One that fails does not keep the others from being written.
void write_reports(const std::vector<Results>& runs, const ReportOptions& options);

}  // namespace gauntlet::judge
