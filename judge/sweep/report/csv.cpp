#include "judge/report/csv.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"

namespace gauntlet::judge::sweeps {
namespace {

std::string record_cells(const CellRecord& record) {
  return fmt::format("{},{},{}", to_string(record.verdict), score_text(record.score),
                     record.cpu ? fmt::format("{:.1f}", to_milliseconds(*record.cpu)) : "");
}

}  // namespace

std::string sweep_csv(const SweepResults& results) {
  std::map<std::string, std::vector<std::string>> kinds;
  for (const Finding& finding : findings_of(results)) {
    kinds[finding.subject].emplace_back(key_of(finding.kind));
  }
  std::string text =
      "cell,verdict,score,cpu_ms,memory_kib,baseline_verdict,baseline_score,baseline_cpu_ms,"
      "findings,message\r\n";
  for (const CellResult& cell : results.cells) {
    std::vector<std::string> found = kinds[cell.suite];
    found.insert(found.end(), kinds[cell.name].begin(), kinds[cell.name].end());
    text += fmt::format("{},{},{},{},{},{}\r\n", csv_cell(cell.name), record_cells(cell.now),
                        cell.memory.count >> 10, cell.before ? record_cells(*cell.before) : ",,",
                        join(found, " "), csv_cell(cell.message));
  }
  for (const std::string& name : results.missing) text += csv_cell(name) + ",,,,,,,,missing,\r\n";
  if (kinds.contains(results.baseline))
    text += csv_cell(results.baseline) + ",,,,,,,,baseline,\r\n";
  return text;
}

}  // namespace gauntlet::judge::sweeps
