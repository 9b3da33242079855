#pragma once

#include <string>
#include <vector>

#include "gen/infer/layout.h"

// Lines that are written as lists, such as [1,2,3], (4, 5), ["ab","c"] or 6,7.
namespace gauntlet::gen::infer {

// Gives each such line its items as tokens, and its frame; false if there is none. "[]" is a list
// only where another line is, or if lists are `expected`.
bool unpack_lists(std::vector<std::vector<Line>>& samples, bool expected = false);

// The line as it was written, apart from stray white space.
std::string spelling_of(const Line& line);

}  // namespace gauntlet::gen::infer
