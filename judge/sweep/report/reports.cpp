#include "judge/sweep/report/reports.h"

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "judge/sweep/baseline.h"
#include "judge/sweep/json.h"
#include "judge/sweep/report/formats.h"

namespace gauntlet::judge::sweeps {
namespace {

void update_baseline(const OutputFile& file, SweepResults& results) {
  const std::optional<Baseline> old = read_baseline(file.path());
  const std::string text = format_baseline(updated(old.value_or(Baseline{}), results));
  if (old && text == format_baseline(*old)) {
    note(fmt::format("the baseline {} is up to date", file.path().string()));
  } else {
    write_output(file, text);
    note(fmt::format("wrote the baseline {}", file.path().string()));
  }
  results.baseline_updated = true;
}

void write_sweep_json(const SweepResults& results, const ReportOptions& reports) {
  JsonExtras members = sweep_members(results);
  members.insert(reports.json_extras.begin(), reports.json_extras.end());
  Output output(reports.json);
  write_json(results.runs, output, members);
  output.finish();
}

}  // namespace

std::vector<Option> sweep_report_options() {
  return {{"update-baseline", "", "take a sweep's results as the way things should be"},
          output_option("markdown", "FILE", Writes::kReport,
                        "write a sweep's summary, for a CI job's page")};
}

void report_sweep(SweepResults& results, const OutputFile& baseline, const ReportOptions& reports) {
  std::vector<std::function<void()>> writes;
  if (baseline) writes.emplace_back([&] { update_baseline(baseline, results); });
  if (!reports.uses_stdout()) {
    writes.emplace_back([&] {
      fmt::print("{}", sweep_text(results, use_colour(stdout)));
      std::fflush(stdout);
    });
  }
  if (reports.json) writes.emplace_back([&] { write_sweep_json(results, reports); });
  const auto add = [&](const OutputFile& file, std::string (*format)(const SweepResults&)) {
    if (file)
      writes.emplace_back([&results, file, format] { write_output(file, format(results)); });
  };
  add(reports.csv, sweep_csv);
  add(reports.junit, sweep_junit);
  add(reports.markdown, sweep_markdown);
  add(reports.html, sweep_html);
  write_each(writes);
}

}  // namespace gauntlet::judge::sweeps
