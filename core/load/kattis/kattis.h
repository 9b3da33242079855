#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// Whether the folder is laid out as a Kattis/ICPC package. One of our own problem files may be
// called problem.yaml too, and does not make it one.
bool is_kattis_package(const fs::path& folder);

// Loads a package of the legacy or 2025-09 format. Anything in it that could change a verdict and
// is not supported is a UserError that names it.
Problem load_kattis(const fs::path& folder, Host& host);

}  // namespace gauntlet
