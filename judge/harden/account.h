#pragma once

#include <string>

#include "judge/harden/harden.h"

namespace gauntlet::judge {

// Who is caught now and by which test, who is not, and what was added.
std::string format_hardening(const Problem& problem, const Hardening& hardening, bool colour);

}  // namespace gauntlet::judge
