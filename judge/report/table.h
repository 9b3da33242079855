#pragma once

#include <string>
#include <vector>

#include "core/base/terminal.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// The report for the terminal: a row for each submission, with totals if there are several
// problems. A few submissions also get their first failures in full, and a class a count of
// verdicts.
std::string format_results(const std::vector<Results>& runs, bool colour);

Cell verdict_cell(Verdict verdict);

// A test's verdict and message, then its input and its diff or stderr, indented and printable.
std::string describe_failure(const TestInfo& test, const TestResult& result);

// Printable `text` with `indent` before and a newline after every line.
std::string indented(std::string_view text, std::string_view indent);

}  // namespace gauntlet::judge
