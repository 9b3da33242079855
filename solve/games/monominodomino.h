#pragma once

#include <string>
#include <string_view>

#include "solve/games/monominodomino_board.h"
#include "solve/reference/reference.h"

// The rules and the probes are in docs/games.md. Both functions throw MalformedInput.
namespace gauntlet::solve::monominodomino {

Answer solve(std::string_view input, Gravity gravity);

// Both boards after every step of every move, lying as the problem statement shows them.
std::string trace(std::string_view input, Gravity gravity, bool colour);

}  // namespace gauntlet::solve::monominodomino
