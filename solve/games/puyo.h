#pragma once

#include <string>
#include <string_view>

#include "solve/reference/reference.h"

// The rules and the probes are in docs/games.md. Both functions throw MalformedInput.
namespace gauntlet::solve::puyo {

Answer solve(std::string_view input);

// The field before every link, with what pops in lower case, and at the end.
std::string trace(std::string_view input, bool colour);

}  // namespace gauntlet::solve::puyo
