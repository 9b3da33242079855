#pragma once

#include "core/cli/command.h"

namespace gauntlet::judge {

// Whether `judge PROBLEM SUBMISSION...` has been given a data set's two files.
bool names_rows(const Arguments& arguments);
ExitStatus grade_rows(const Arguments& arguments);

// Whether `judge merge` has been given the shards of that.
bool names_row_shards(const Arguments& arguments);
ExitStatus merge_rows(const Arguments& arguments);

}  // namespace gauntlet::judge
