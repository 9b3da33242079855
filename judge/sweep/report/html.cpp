#include <algorithm>

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

#include "core/base/text.h"
#include "judge/report/assets.h"
#include "judge/report/page.h"
#include "judge/report/summary.h"
#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"
#include "judge/sweep/report/plot.h"
#include "judge/sweep/report/tables.h"

namespace gauntlet::judge::sweeps {
namespace {

using kainjow::mustache::list;
using kainjow::mustache::object;

list finding_values(const SweepResults& results) {
  list values;
  for (const Finding& finding : findings_of(results)) {
    values.emplace_back(object{{"kind", std::string(title_of(finding.kind))},
                               {"tone", finding.is_regression ? "WA" : "SKIP"},
                               {"subject", printable(finding.subject)},
                               {"message", printable(finding.message)},
                               {"detail", finding.detail},
                               {"has_detail", !finding.detail.empty()},
                               {"reproduce", printable(finding.reproduce)},
                               {"is_regression", finding.is_regression}});
  }
  return values;
}

object plot_values(std::span<const Curve> curves) {
  list legend;
  for (const Curve& curve : curves) {
    legend.emplace_back(object{{"colour", curve_colour(legend.size())},
                               {"submission", printable(curve.submission)},
                               {"time", printable(curve.growth_text(curve.time_exponent))},
                               {"before", printable(curve.growth_text(curve.time_exponent_before))},
                               {"memory", printable(curve.growth_text(curve.memory_exponent))},
                               {"ending", printable(curve.ending_text())}});
  }
  return {{"plot", printable(curves.front().plot)},
          {"variable", printable(curves.front().variable)},
          {"time_plot", draw_plot(curves, &Curve::milliseconds, "ms")},
          {"memory_plot", draw_plot(curves, &Curve::mebibytes, "MiB")},
          {"curves", legend}};
}

list all_plot_values(const SweepResults& results) {
  const std::vector<Curve> curves = curves_of(results);
  list values;
  for (auto first = curves.begin(); first != curves.end();) {
    const auto last = std::find_if(first, curves.end(), [&](const Curve& curve) {
      return curve.plot != first->plot || curve.variable != first->variable;
    });
    values.emplace_back(plot_values({&*first, static_cast<std::size_t>(last - first)}));
    first = last;
  }
  return values;
}

object figure_values(std::string text, std::uint64_t key) {
  return {{"text", std::move(text)}, {"key", std::to_string(key)}};
}

object time_figure(std::optional<Duration> cpu) {
  return figure_values(cpu ? to_string(*cpu) : "", cpu.value_or(Duration()).count());
}

list cell_values(const SweepResults& results) {
  list values;
  const std::vector<CellNote> notes = notes_of(results);
  for (const CellResult& cell : results.cells) {
    const CellNote& note = notes[values.size()];
    const bool compared = cell.before && results.is_comparable(cell);
    values.emplace_back(object{
        {"name", printable(cell.name)},
        {"verdict", std::string(to_string(cell.now.verdict))},
        {"score", score_text(cell.now.score)},
        {"figures",
         list{time_figure(cell.now.cpu), time_figure(compared ? cell.before->cpu : std::nullopt),
              figure_values(cell.memory.count > 0 ? to_string(cell.memory) : "",
                            cell.memory.count)}},
        {"note", note.text},
        {"regressed", note.is_regression},
        {"foretold", !note.is_regression && failed(cell.now.verdict)},
        {"message", printable_line(cell.message)}});
  }
  return values;
}

list library_values(const Coverage& coverage) {
  list values;
  const Table table = library_table(coverage);
  for (const std::vector<Cell>& row : std::span(table).subspan(1)) {
    values.emplace_back(object{{"file", printable(row[0].text)},
                               {"programs", printable(row[1].text)},
                               {"unchecked", row[1].text.empty()}});
  }
  return values;
}

}  // namespace

std::string sweep_html(const SweepResults& results) {
  const list findings = finding_values(results);
  const Coverage coverage = coverage_of(results);
  const object values = {{"library", library_values(coverage)},
                         {"has_library", !coverage.empty()},
                         {"coverage", coverage_text(results, coverage)},
                         {"findings", findings},
                         {"has_findings", !findings.empty()},
                         {"plots", all_plot_values(results)},
                         {"cells", cell_values(results)}};
  return page_start(results.name, conclusion_of(results) + ". " + join(caveats_of(results), " ")) +
         kainjow::mustache::mustache(std::string(assets::sweep_html)).render(values) + page_end();
}

}  // namespace gauntlet::judge::sweeps
