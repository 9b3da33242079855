#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// A task of the IOI's Task Preparation System, as its authors keep it or as exported for CMS.
bool is_tps_task(const fs::path& folder);
Problem load_tps(const fs::path& folder, Host& host);

}  // namespace gauntlet
