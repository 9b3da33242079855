#include "judge/report/markdown.h"

#include <fmt/core.h>

#include "judge/sweep/coverage.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"
#include "judge/sweep/report/tables.h"

namespace gauntlet::judge::sweeps {
namespace {

std::string folded(const std::string& title, const Table& table) {
  return fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n", title,
                     markdown_table(table));
}

}  // namespace

std::string sweep_markdown(const SweepResults& results) {
  constexpr std::size_t kMostDetails = 20;
  std::string text =
      fmt::format("## Sweep {}\n\n**{}**\n", markdown_code(results.name), conclusion_of(results));
  for (const std::string& caveat : caveats_of(results)) text += "\n" + markdown_code(caveat) + "\n";
  const std::vector<Finding> findings = findings_of(results);
  if (!findings.empty()) text += "\n";
  for (std::size_t i = 0; i < findings.size() && i < kMostMarkdownRows; ++i) {
    const Finding& finding = findings[i];
    text += fmt::format("- {0}{1}{0}: {2}\n  - {3}\n", finding.is_regression ? "**" : "",
                        title_of(finding.kind), markdown_code(finding.subject),
                        markdown_code(finding.message));
    if (!finding.is_regression) continue;
    if (!finding.detail.empty() && i < kMostDetails) text += markdown_block(finding.detail, "    ");
    text += fmt::format("  - Reproduce: {}\n", markdown_code(finding.reproduce));
  }
  text += markdown_rest(findings.size());
  if (const Table growth = growth_table(results); !growth.empty())
    text += "\n" + markdown_table(growth);
  text += folded("Cells", cell_table(results));
  const Coverage coverage = coverage_of(results);
  if (const std::string title = coverage_text(results, coverage); !title.empty())
    text += folded(title, library_table(coverage));
  return text;
}

}  // namespace gauntlet::judge::sweeps
