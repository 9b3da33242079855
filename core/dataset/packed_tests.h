#pragma once

#include <string>
#include <string_view>

#include "core/base/units.h"

namespace gauntlet {

// The text in LiveCodeBench's base64 of zlib of a pickle of one string. A pickle is a program, so
// this reads just that one shape. Any other, or more than `most` bytes, is a UserError.
std::string unpack_tests(std::string_view base64, Bytes most);

}  // namespace gauntlet
