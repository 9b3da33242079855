#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/sweep/results.h"

namespace gauntlet::judge::sweeps {

struct Measurement {
  double size = 0;
  double cost = 0;
};

// The k for which `fixed + scale * size^k` fits best, where `fixed` stands for start-up. Nothing if
// there are fewer than three sizes, or the cost does not clearly rise by more than `noise`.
std::optional<double> fit_exponent(const std::vector<Measurement>& measurements, double noise);

// One submission along a size axis.
struct Curve {
  std::string plot;
  std::string submission;
  std::string variable;
  std::vector<const CellResult*> cells;   // by size
  std::vector<Measurement> milliseconds;  // of the cells that ran to their end
  std::vector<Measurement> mebibytes;
  std::optional<double> time_exponent;
  std::optional<double> time_exponent_before;  // by the baseline
  std::optional<double> memory_exponent;

  std::string growth_text(std::optional<double> exponent) const;  // "n^1.98", or "-" for none
  std::string ending_text() const;  // "41 ms at n=8000, TLE at n=16000"
};

// Those of one plot stand together. They point into `results`.
std::vector<Curve> curves_of(const SweepResults& results);

}  // namespace gauntlet::judge::sweeps
