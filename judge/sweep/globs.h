#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet::judge::sweeps {

bool is_glob(const std::string& text);

// The files and folders that a glob matches, relative to `folder`, in natural order. It may use
// `*`, `{a,b}`, and `**` for any number of folders.
std::vector<fs::path> expand_glob(const fs::path& folder, const std::string& glob);

}  // namespace gauntlet::judge::sweeps
