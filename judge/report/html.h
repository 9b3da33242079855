#pragma once

#include <string_view>
#include <vector>

#include "judge/grade/results.h"
#include "judge/report/output.h"

namespace gauntlet::judge {

// One self-contained page for the teacher; it shows hidden tests too.
void write_html(const std::vector<Results>& runs, std::string_view title, Output& output);

}  // namespace gauntlet::judge
