#include "judge/sweep/report/tables.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "judge/report/summary.h"
#include "judge/report/table.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/growth.h"

namespace gauntlet::judge::sweeps {
namespace {

Cell heading_cell(std::string text, bool is_figure = false) {
  return {std::move(text), Colour::kBold, is_figure};
}

Cell figure_cell(std::string text) { return {std::move(text), Colour::kPlain, true}; }

std::string time_text(std::optional<Duration> cpu) { return cpu ? to_string(*cpu) : ""; }

}  // namespace

Table cell_table(const SweepResults& results) {
  Table table = {{heading_cell("Cell"), heading_cell("Verdict"), heading_cell("Score", true),
                  heading_cell("Time", true), heading_cell("Baseline", true),
                  heading_cell("Memory", true), heading_cell("Note")}};
  const std::vector<CellNote> notes = notes_of(results);
  for (const CellResult& cell : results.cells) {
    const CellNote& note = notes[table.size() - 1];
    const bool compared = cell.before && results.is_comparable(cell);
    table.push_back({{cell.name},
                     verdict_cell(cell.now.verdict),
                     figure_cell(score_text(cell.now.score)),
                     figure_cell(time_text(cell.now.cpu)),
                     figure_cell(compared ? time_text(cell.before->cpu) : ""),
                     figure_cell(cell.memory.count > 0 ? to_string(cell.memory) : ""),
                     {note.text, note.is_regression ? Colour::kRed : Colour::kDim}});
  }
  return table;
}

Table library_table(const Coverage& coverage) {
  Table table = {{heading_cell("File"), heading_cell("Checked by")}};
  for (const auto& [file, programs] : coverage) table.push_back({{file}, {join(programs, ", ")}});
  const auto rank = [](const std::vector<Cell>& row) {
    return std::pair(row[0].text.starts_with("../"), !row[1].text.empty());
  };
  std::stable_sort(table.begin() + 1, table.end(),
                   [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return table;
}

Table growth_table(const SweepResults& results) {
  Table table;
  for (const Curve& curve : curves_of(results)) {
    if (table.empty()) {
      table.push_back({heading_cell("Growth of"), heading_cell("Time"), heading_cell("Baseline"),
                       heading_cell("Memory"), heading_cell("Largest size")});
    }
    table.push_back({{curve.plot + " " + curve.submission},
                     {curve.growth_text(curve.time_exponent)},
                     {curve.growth_text(curve.time_exponent_before)},
                     {curve.growth_text(curve.memory_exponent)},
                     {curve.ending_text()}});
  }
  return table;
}

}  // namespace gauntlet::judge::sweeps
