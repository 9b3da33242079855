#include "core/base/text.h"

#include <fmt/core.h>

#include "judge/report/table.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"
#include "judge/sweep/report/tables.h"

namespace gauntlet::judge::sweeps {

std::string sweep_text(const SweepResults& results, bool colour) {
  constexpr std::size_t kMostCellsListed = 200;
  std::string text;
  if (!results.cells.empty() && results.cells.size() <= kMostCellsListed) {
    text += format_table(cell_table(results), colour) + "\n";
  }
  if (const Table growth = growth_table(results); !growth.empty()) {
    text += format_table(growth, colour) + "\n";
  }
  const std::vector<Finding> findings = findings_of(results);
  // The regressions come last, where a reader of a terminal or a CI log looks first.
  for (const bool regressions : {false, true}) {
    std::string part;
    for (const Finding& finding : findings) {
      if (finding.is_regression != regressions) continue;
      part += fmt::format(
          "{}: {}\n{}",
          painted(title_of(finding.kind), regressions ? Colour::kRed : Colour::kYellow, colour),
          printable(finding.subject), indented(finding.message, "  "));
      if (regressions) part += indented("reproduce: " + finding.reproduce, "  ");
    }
    if (!part.empty()) text += part + "\n";
  }
  for (const std::string& caveat : caveats_of(results)) text += printable(caveat) + "\n";
  const bool passed = exit_status(results) == ExitStatus::kOk;
  return text + painted(conclusion_of(results), passed ? Colour::kGreen : Colour::kRed, colour) +
         "\n";
}

}  // namespace gauntlet::judge::sweeps
