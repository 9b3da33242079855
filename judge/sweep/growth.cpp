// A straight line through a log-log plot would take start-up for slow growth: Python's 15 ms make a
// quadratic program look linear over most sizes. So the model has a fixed term. For each exponent
// on a grid, the other two terms follow by least squares, weighted so that errors are relative.
#include "judge/sweep/growth.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/core.h>

namespace gauntlet::judge::sweeps {
namespace {

constexpr int kLeastHundredths = 10;
constexpr int kMostHundredths = 500;
constexpr double kTimeNoiseMs = 2;
constexpr double kMemoryNoiseMib = 1;

double misfit(const std::vector<Measurement>& measurements, double exponent, double noise) {
  const double largest = std::ranges::max(measurements, {}, &Measurement::size).size;
  double w = 0, wx = 0, wxx = 0, wy = 0, wxy = 0, wyy = 0;
  for (const auto [size, y] : measurements) {
    const double x = std::pow(size / largest, exponent);
    const double weight = 1 / ((y + noise) * (y + noise));
    w += weight;
    wx += weight * x;
    wxx += weight * x * x;
    wy += weight * y;
    wxy += weight * x * y;
    wyy += weight * y * y;
  }
  const double fixed = std::max(0.0, (wy * wxx - wx * wxy) / (w * wxx - wx * wx));
  const double scale = (wxy - fixed * wx) / wxx;
  return wyy - fixed * wy - scale * wxy;
}

std::uint64_t size_of(const CellResult* cell) { return cell->point ? cell->point->value : 0; }

void measure(Curve& curve) {
  std::ranges::sort(curve.cells, {}, size_of);
  std::vector<Measurement> before;
  for (const CellResult* cell : curve.cells) {
    const auto size = static_cast<double>(size_of(cell));
    if (cell->before && cell->before->cpu)
      before.push_back({size, to_milliseconds(*cell->before->cpu)});
    if (!cell->now.cpu) continue;
    curve.milliseconds.push_back({size, to_milliseconds(*cell->now.cpu)});
    curve.mebibytes.push_back({size, static_cast<double>(cell->memory.count >> 10) / 1024});
  }
  curve.time_exponent = fit_exponent(curve.milliseconds, kTimeNoiseMs);
  curve.time_exponent_before = fit_exponent(before, kTimeNoiseMs);
  curve.memory_exponent = fit_exponent(curve.mebibytes, kMemoryNoiseMib);
}

}  // namespace

std::optional<double> fit_exponent(const std::vector<Measurement>& measurements, double noise) {
  if (measurements.size() < 3) return std::nullopt;
  const auto [smallest, largest] = std::ranges::minmax(measurements, {}, &Measurement::size);
  if (largest.cost < 1.5 * smallest.cost + noise) return std::nullopt;
  double best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (int hundredths = kLeastHundredths; hundredths <= kMostHundredths; ++hundredths) {
    const double error = misfit(measurements, hundredths / 100.0, noise);
    if (error < least) {
      least = error;
      best = hundredths / 100.0;
    }
  }
  return best;
}

std::string Curve::growth_text(std::optional<double> exponent) const {
  return exponent ? fmt::format("{}^{:.2f}", variable, *exponent) : "-";
}

std::string Curve::ending_text() const {
  std::string timed;
  std::string rejected;
  for (const CellResult* cell : cells) {
    const std::string where = fmt::format(" at {}={}", variable, size_of(cell));
    if (cell->now.cpu) timed = to_string(*cell->now.cpu) + where;
    if (cell->now.verdict != Verdict::kAC && rejected.empty()) {
      rejected = std::string(to_string(cell->now.verdict)) + where;
    }
  }
  return timed + (timed.empty() || rejected.empty() ? "" : ", ") + rejected;
}

std::vector<Curve> curves_of(const SweepResults& results) {
  std::vector<Curve> curves;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> index_of;
  for (const CellResult& cell : results.cells) {
    if (!cell.point) continue;
    const auto [entry, is_new] = index_of.emplace(
        std::tuple(cell.point->plot, cell.point->variable, cell.submission), curves.size());
    if (is_new) curves.push_back({cell.point->plot, cell.submission, cell.point->variable});
    curves[entry->second].cells.push_back(&cell);
  }
  for (Curve& curve : curves) measure(curve);
  std::ranges::stable_sort(curves, {},
                           [](const Curve& curve) { return std::tie(curve.plot, curve.variable); });
  return curves;
}

}  // namespace gauntlet::judge::sweeps
