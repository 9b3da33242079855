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
  for (const CellResult& cell : results.cells) {
    const bool compared = cell.before && results.is_comparable(cell);
    values.emplace_back(object{
        {"name", printable(cell.name)},
        {"verdict", std::string(to_string(cell.now.verdict))},
        {"score", score_text(cell.now.score)},
        {"figures",
         list{time_figure(cell.now.cpu), time_figure(compared ? cell.before->cpu : std::nullopt),
              figure_values(cell.memory.count > 0 ? to_string(cell.memory) : "",
                            cell.memory.count)}},
        {"message", printable_line(cell.message)}});
  }
  return values;
}

}  // namespace

std::string sweep_html(const SweepResults& results) {
  const list findings = finding_values(results);
  const object values = {{"findings", findings},
                         {"has_findings", !findings.empty()},
                         {"plots", all_plot_values(results)},
                         {"cells", cell_values(results)}};
  return page_start(results.name, conclusion_of(results) + ". " + join(caveats_of(results), " ")) +
         kainjow::mustache::mustache(std::string(assets::sweep_html)).render(values) + page_end();
}

}  // namespace gauntlet::judge::sweeps
