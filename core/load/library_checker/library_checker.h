#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// Whether it is a problem's folder in a checkout of yosupo06/library-checker-problems.
bool is_library_checker_problem(const fs::path& folder);

// Its tests are those that the checkout's generate.py makes. Nothing is written to the checkout.
Problem load_library_checker(const fs::path& folder, Host& host);

}  // namespace gauntlet
