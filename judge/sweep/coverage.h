#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/sandbox/run.h"
#include "judge/sweep/plan.h"

// Which programs check which files of the library. A file is named by the way to its real place
// from the sweep file's folder.
namespace gauntlet::judge::sweeps {

// The headers and modules in the library and in the folders that problems include.
std::vector<std::string> library_files(const SweepFile& sweep, const SweepPlan& plan);

// Those that `program` was built from. Where no compiler tells, those that its text names.
std::vector<std::string> library_files_read(const Problem& problem, const Source& source,
                                            const Program& program, const fs::path& folder);

// Every file with the programs that read it. Of a part of a sweep, only the files that were read.
using Coverage = std::map<std::string, std::vector<std::string>>;
Coverage coverage_of(const SweepResults& results);

// "Checked: 40 of the library's 42 files"; empty if there is nothing to tell.
std::string coverage_text(const SweepResults& results, const Coverage& coverage);

}  // namespace gauntlet::judge::sweeps
