#include "judge/sweep/report/reports.h"

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "judge/sweep/json.h"
#include "judge/sweep/report/formats.h"

namespace gauntlet::judge::sweeps {

std::vector<Option> sweep_report_options() {
  return {{"update-baseline", "", "take a sweep's results as the way things should be"},
          {"markdown", "FILE", "write a sweep's summary, for a CI job's page"}};
}

void report_sweep(const SweepResults& results, const ReportOptions& reports) {
  if (!reports.uses_stdout()) {
    fmt::print("{}", sweep_text(results, use_colour(stdout)));
    std::fflush(stdout);
  }
  if (!reports.json.empty()) {
    JsonExtras members = sweep_members(results);
    members.insert(reports.json_extras.begin(), reports.json_extras.end());
    Output output(reports.json);
    write_json(results.runs, output, members);
    output.finish();
  }
  const auto write = [&](const fs::path& file, std::string (*format)(const SweepResults&)) {
    if (file.empty()) return;
    Output output(file);
    output << format(results);
    output.finish();
  };
  write(reports.csv, sweep_csv);
  write(reports.junit, sweep_junit);
  write(reports.markdown, sweep_markdown);
  write(reports.html, sweep_html);
}

}  // namespace gauntlet::judge::sweeps
