#pragma once

#include <string_view>

#include "core/toolchain/language.h"

namespace gauntlet::toolchain {

bool is_elf(std::string_view bytes);

// The language that a file's name, or else its first bytes, suggest; null for none.
const Language* recognise(const Languages& languages, const fs::path& name, std::string_view bytes,
                          bool capital_c_is_cpp = false);

}  // namespace gauntlet::toolchain
