#pragma once

#include "core/config/node.h"
#include "core/toolchain/language.h"

namespace gauntlet::toolchain {

// One entry of `languages`, once the files have been merged.
Language read_language(const Node& node);

// The list under a key; empty without one.
Words texts(const Node& map, std::string_view key);

}  // namespace gauntlet::toolchain
