#pragma once

#include <boost/filesystem/path.hpp>

namespace gauntlet {
namespace fs = boost::filesystem;
}  // namespace gauntlet
