#include "judge/sweep/report/plot.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace gauntlet::judge::sweeps {
namespace {

constexpr double kLeft = 70;
constexpr double kRight = 535;
constexpr double kTop = 12;
constexpr double kBottom = 272;
constexpr double kLeastValue = 0.01;

double logarithm(double value) { return std::log10(std::max(value, kLeastValue)); }

// Maps values to a stretch of the picture.
class Axis {
 public:
  Axis(const std::vector<double>& values, double from, double to)
      : low_(logarithm(std::ranges::min(values)) - kMargin),
        high_(logarithm(std::ranges::max(values)) + kMargin),
        from_(from),
        to_(to) {}

  double at(double value) const {
    return from_ + (to_ - from_) * (logarithm(value) - low_) / (high_ - low_);
  }

  // Powers of ten, and on a short axis their doubles and fivefolds.
  std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
      for (const double step : {1, 2, 5}) {
        const double tick = step * std::pow(10, power);
        const bool inside = std::log10(tick) >= low_ && std::log10(tick) <= high_;
        if (inside && (step == 1 || high_ - low_ < 2.8)) ticks.push_back(tick);
      }
    }
    return ticks;
  }

 private:
  static constexpr double kMargin = 0.2;  // in powers of ten; wide enough to always hold a tick

  double low_;
  double high_;
  double from_;
  double to_;
};

std::string draw_grid(const Axis& x, const Axis& y, std::string_view unit) {
  std::string svg;
  for (const double tick : x.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4:.7g}</text>)",
        x.at(tick), kTop, kBottom, kBottom + 18, tick);
  }
  for (const double tick : y.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{1} {0:.1f}H{2}"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:.7g} {5}</text>)",
        y.at(tick), kLeft, kRight, kLeft - 6, tick, unit);
  }
  return svg;
}

}  // namespace

std::string curve_colour(std::size_t index) {
  // Steps of the golden angle keep any number of hues apart.
  return fmt::format("hsl({} 68% 48%)", (215 + index * 137) % 360);
}

std::string draw_plot(std::span<const Curve> curves, std::vector<Measurement> Curve::*measure,
                      std::string_view unit) {
  std::vector<double> sizes;
  std::vector<double> costs;
  for (const Curve& curve : curves) {
    for (const auto [size, cost] : curve.*measure) {
      sizes.push_back(size);
      costs.push_back(cost);
    }
  }
  if (sizes.empty()) return "";
  const Axis x(sizes, kLeft, kRight);
  const Axis y(costs, kBottom, kTop);
  std::string svg = draw_grid(x, y, unit);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::string line;
    std::string dots;
    for (const auto [size, cost] : curves[i].*measure) {
      line += fmt::format("{:.1f},{:.1f} ", x.at(size), y.at(cost));
      dots += fmt::format(
          R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{:.0f}: {:.1f} {}</title></circle>)",
          x.at(size), y.at(cost), size, cost, unit);
    }
    svg += fmt::format("\n<g style=\"color: {}\"><polyline points=\"{}\"/>{}</g>", curve_colour(i),
                       line, dots);
  }
  return svg;
}

}  // namespace gauntlet::judge::sweeps
