#include "core/base/install.h"

#include <boost/filesystem/operations.hpp>

namespace gauntlet {

std::string_view version() { return GAUNTLET_VERSION; }

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

fs::path data_folder() { return own_executable().parent_path().parent_path() / "share/gauntlet"; }

}  // namespace gauntlet
