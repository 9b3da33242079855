#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// A row for each submission, or for several problems a row of totals for each name. No text in it
// can be taken for a formula.
void write_csv(const std::vector<Results>& runs, Output& output);

// Any bytes as one printable cell that is no formula.
std::string csv_cell(std::string_view bytes);

}  // namespace gauntlet::judge
