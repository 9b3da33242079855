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

class SweepReporter : public Reporter {
 public:
  SweepReporter(const SweepResults& results, const JsonExtras& extras)
      : results_(results), extras_(extras) {}

  void json(Output& output) const override {
    JsonExtras members = sweep_members(results_);
    members.insert(extras_.begin(), extras_.end());
    write_json(results_.runs, output, members);
  }
  void csv(Output& output) const override { output << sweep_csv(results_); }
  void html(Output& output) const override { output << sweep_html(results_); }
  void junit(Output& output) const override {
    write_junit(
        1, [&](std::size_t) { return sweep_junit(results_); }, output);
  }
  void markdown(Output& output) const override { output << sweep_markdown(results_); }

 private:
  const SweepResults& results_;
  const JsonExtras& extras_;
};

}  // namespace

std::vector<Option> baseline_options() {
  return {{"update-baseline", "", "take a sweep's results as the way things should be"},
          {"accept-failures", "", "with --update-baseline: new and changed failures too"}};
}

bool accepts_failures(const Arguments& arguments) {
  if (arguments.has("accept-failures") && !arguments.has("update-baseline")) {
    throw UserError("--accept-failures needs --update-baseline");
  }
  return arguments.has("accept-failures");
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
  const SweepReporter reporter(results, reports.json_extras);
  for (auto& write : report_writes(reporter, reports)) writes.push_back(std::move(write));
  write_each(writes);
}

}  // namespace gauntlet::judge::sweeps
