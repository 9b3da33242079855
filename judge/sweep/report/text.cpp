#include "core/base/text.h"

#include <algorithm>

#include <fmt/core.h>

#include "judge/report/table.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"
#include "judge/sweep/report/tables.h"

namespace gauntlet::judge::sweeps {
namespace {

std::string library_text(const SweepResults& results, bool colour) {
  constexpr std::size_t kMostFilesListed = 20;
  const Coverage coverage = coverage_of(results);
  const std::string title = coverage_text(results, coverage);
  if (title.empty()) return "";
  Table table = library_table(coverage);
  table.resize(std::min(table.size(), kMostFilesListed + 1));
  for (std::vector<Cell>& row : table) {
    row[1].text = row[1].text.empty() ? "none" : printable_line(row[1].text, 100);
  }
  return fmt::format("{}{}{}\n\n", format_table(table, colour), title,
                     coverage.size() > kMostFilesListed ? "; --html and --json list them all" : "");
}

}  // namespace

std::string sweep_text(const SweepResults& results, bool colour) {
  constexpr std::size_t kMostCellsListed = 200;
  std::string text;
  if (!results.cells.empty() && results.cells.size() <= kMostCellsListed) {
    text += format_table(cell_table(results), colour) + "\n";
  }
  if (const Table growth = growth_table(results); !growth.empty()) {
    text += format_table(growth, colour) + "\n";
  }
  text += library_text(results, colour);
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
      if (!regressions) continue;
      part += indented(finding.detail, "    ") + indented("reproduce: " + finding.reproduce, "  ");
    }
    if (!part.empty()) text += part + "\n";
  }
  for (const std::string& caveat : caveats_of(results)) text += printable(caveat) + "\n";
  const bool passed = exit_status(results) == ExitStatus::kOk;
  return text + painted(conclusion_of(results), passed ? Colour::kGreen : Colour::kRed, colour) +
         "\n";
}

}  // namespace gauntlet::judge::sweeps
