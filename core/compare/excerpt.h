#pragma once

#include <cstdint>
#include <string>

#include "core/compare/window.h"

namespace gauntlet::compare {

// The line that holds the byte at `offset`, from 1.
std::uint64_t line_number(const Text& text, Offset offset);

// A few printable lines around two places: context, then "-" for the answer and "+" for the output.
std::string short_diff(const Text& answer, Offset in_answer, const Text& output, Offset in_output);

}  // namespace gauntlet::compare
