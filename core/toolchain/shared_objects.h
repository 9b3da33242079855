#pragma once

#include <string>
#include <string_view>

#include "core/toolchain/language.h"

namespace gauntlet::toolchain {

// What an ELF file asks of the dynamic loader.
struct Linkage {
  Words needed;   // names, or paths
  Words folders;  // where it wants them looked for
};

// Empty for a file that is static, damaged, unreadable or no ELF file.
Linkage read_linkage(const std::string& file);

// The folders in which the dynamic loader finds libraries unasked.
Words loader_folders();

// The words such as "libm.so.6" in a program, which it may load while it runs.
Words shared_objects_in(std::string_view text);

}  // namespace gauntlet::toolchain
