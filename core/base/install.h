#pragma once

#include <string_view>

#include "core/base/path.h"

namespace gauntlet {

std::string_view version();

// The running program's own file.
fs::path own_executable();
// The read-only folder with configs/ and testdata/: PREFIX/share/gauntlet, where PREFIX is the
// install prefix or the build folder.
fs::path data_folder();

}  // namespace gauntlet
