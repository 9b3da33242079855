#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"
#include "judge/sweep/report/tables.h"

namespace gauntlet::judge::sweeps {
namespace {

// GitHub drops a summary of more than 1 MiB.
constexpr std::size_t kMostRows = 200;
constexpr std::size_t kLongestText = 1000;

// In a code span nothing is markup, a link or a mention. Its fence is longer than any within it.
std::string code(std::string_view bytes) {
  const std::string text = printable_line(bytes, kLongestText);
  if (text.empty()) return "";
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string and_more(std::size_t total) {
  return total > kMostRows ? fmt::format("\nAnd {} more.\n", total - kMostRows) : "";
}

std::string format_rows(const Table& table) {
  std::string text;
  std::string rule;
  for (const Cell& heading : table.front()) {
    text += "| " + heading.text + " ";
    rule += heading.right_aligned ? "| ---: " : "| --- ";
  }
  text += "|\n" + rule + "|\n";
  for (std::size_t row = 1; row < table.size() && row <= kMostRows; ++row) {
    for (const Cell& cell : table[row]) {
      text +=
          "| " + (cell.right_aligned ? cell.text : replace_all(code(cell.text), "|", "\\|")) + " ";
    }
    text += "|\n";
  }
  return text + and_more(table.size() - 1);
}

}  // namespace

std::string sweep_markdown(const SweepResults& results) {
  std::string text =
      fmt::format("## Sweep {}\n\n**{}**\n", code(results.name), conclusion_of(results));
  for (const std::string& caveat : caveats_of(results)) text += "\n" + code(caveat) + "\n";
  const std::vector<Finding> findings = findings_of(results);
  if (!findings.empty()) text += "\n";
  for (std::size_t i = 0; i < findings.size() && i < kMostRows; ++i) {
    const Finding& finding = findings[i];
    text += fmt::format("- {0}{1}{0}: {2}\n  - {3}\n", finding.is_regression ? "**" : "",
                        title_of(finding.kind), code(finding.subject), code(finding.message));
    if (finding.is_regression) text += fmt::format("  - Reproduce: {}\n", code(finding.reproduce));
  }
  text += and_more(findings.size());
  if (const Table growth = growth_table(results); !growth.empty())
    text += "\n" + format_rows(growth);
  return text + fmt::format("\n<details><summary>Cells</summary>\n\n{}\n</details>\n",
                            format_rows(cell_table(results)));
}

}  // namespace gauntlet::judge::sweeps
