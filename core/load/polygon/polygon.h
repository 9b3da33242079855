#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

bool is_polygon_package(const fs::path& folder);

// Loads a full or standard Polygon package. Anything in it that could change a verdict and is not
// supported is a UserError that names it.
Problem load_polygon(const fs::path& folder, Host& host);

}  // namespace gauntlet
