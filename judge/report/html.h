#pragma once

#include <string_view>
#include <vector>

#include "core/cli/output.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// One self-contained page for the teacher; it shows hidden tests too.
void write_html(const std::vector<Results>& runs, std::string_view title, Output& output);

}  // namespace gauntlet::judge
